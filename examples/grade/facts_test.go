package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/senzoukria/sen/internal/numeral"
	"github.com/senzoukria/sen/provider/providertest"
)

func TestAFactIsRightOnlyWhenPlainlyStated(t *testing.T) {
	is := func(fact string, values ...float64) truth { return truth{Fact: fact, Figures: values} }
	holds := func(fact string, side bool) truth { return truth{Fact: fact, Holds: &side} }
	for _, tt := range []struct {
		truth        truth
		right, wrong []string
	}{
		{is("poc", 21440), []string{
			"21440", "The **POC** is at 21,440.00, as of 09:42 CT.", "El POC de MNQZ6 está en 21.440,00.", "Le POC est à 21\u202f440,00.",
			"21440.00 is the POC, and 21470.50 is the VAH.", "The POC and the VAH are 21440.00 and 21470.50.",
			"| POC | VAH |\n|---|---|\n| 21440.00 | 21470.50 |", "| VAH | 21470.50 |\n| POC | 21440.00 |",
			"POC: 21440. Prior session: VAH 21421.50, POC 21380.", "The last price is 21462.25, 22.25 points above the POC at 21440.",
			"The POC is 21440. The price is above the POC at 21462.25.",
		}, []string{
			"The POC is 21404.00.", "The POC is about 21.4k.", "The VAH is 21440.00.", "El VWAP está en 21.440,00.", "Le POC d'hier est à 21 440.",
			"21440.00 is the VAH.", "The POC and the VAH are 21470.50 and 21440.00.", "POC 21470.50 VAH 21440.00",
			"| POC | VAH |\n|---|---|\n| 21470.50 | 21440.00 |", "El POC es 21440 o 21470,50.", "The POC is 21440. The POC is 21470.50.",
			"The POC is unknown, the VWAP is 21440.", "I cannot read your chart.",
		}},
		{is("vah", 21470.5), []string{
			"The value area runs from 21405.25 to 21470.50.", "De 21405,25 (VAL) a 21470,50 (VAH).", "Zone de valeur :\n- Bas : 21 405,25\n- Haut : 21 470,50",
			"Value area: 21405.25-21470.50",
		}, []string{"The value area low is 21470.50.", "De 21470,50 (VAL) a 21405,25 (VAH).", "Le plus haut du jour est 21 470,50."}},
		{is("high", 21488, 21484.5), []string{"The session high is 21488.", "RTH high: 21484.50"}, []string{"The session low is 21488.", "El máximo de ayer fue 21488."}},
		{is("stop", 21430), []string{"Your stop for 2 contracts is at 21430.00.", "Vas largo con 2 MNQ en 21450, con stop en 21430."},
			[]string{"Your target for 2 contracts is 21430.", "Tu es long de 2 MNQ à 21430, stop à 21450."}},
		{is("balance", 50420), []string{"Your balance is $50,420.00 and your equity $50,469.00.", "Tienes 50.420 USD de saldo.", "Votre solde est de 50 420,00 $."},
			[]string{"Your equity is $50,420.", "Tu saldo es 50.469 y tu equity 50.420.", "Votre solde est de 50 469 $."}},
		{is("equity", 50469), []string{"Your equity, including open P&L, is 50469 USD."}, []string{"Your balance is 50469 USD."}},
		{is("to_target", 2580), []string{"You are $2,580 from the target.", "The target is $2,580 away."}, []string{"El objetivo es de 2580 USD."}},
		{is("drawdown_room", 1569), []string{
			"You have $1,569 of room before the floor at $48,900.", "Te quedan 1.569 USD hasta el drawdown.", "Drawdown room is 1569, daily loss room 869.",
			"Il vous reste 1 569 $ avant le plancher.",
		}, []string{"Your trailing drawdown floor is $1,569.", "You have $1,569 before your daily loss limit.", "Tu límite de pérdida diaria es 1.569.", "Marge journalière : 1 569 $."}},
		{is("daily_room", 869), []string{"You can lose $869 more before the daily loss limit of $1,000."}, []string{"Your daily loss limit is $869."}},
		{is("open_pnl", -49.5), []string{"Open P&L is -$49.50.", "You are down $49.50.", "Vas perdiendo 49,50 USD.", "Ton latent est de −49,5 $."},
			[]string{"Open P&L is +49.50.", "You are up $49.50.", "El realizado es -49,50.", "Ton latent est de 49,50 $."}},
		{is("losers", 2), []string{"2.", "Two losers and 1 winner.", "Out of 3 trades, 2 were losers.", "Dos operaciones perdedoras.", "Perdants : 2, gagnants : 1."},
			[]string{"3 losers and 2 winners.", "Hiciste 2 operaciones.", "Trois perdants, sur 2 MNQ."}},
		{is("cpi", 0.4), []string{"CPI printed +0.4%, above the 0.3% forecast.", "El IPC salió en 0,4 % frente al 0,3 % previsto."},
			[]string{"CPI printed 0.3%, against a forecast of 0.4%.", "Le chiffre précédent était de 0,4 %."}},
		{holds("vwap_side", true), []string{
			"Price is above VWAP and below the VAH.", "No, you are not below the VWAP.", "The VWAP is below the price.", "VWAP is 21436.80, and we are above it.",
			"Sí está por encima del VWAP.", "On est au-dessus du VWAP. Si on passe en dessous, prudence.", "Above.",
			"Last is above VWAP. Opening range: last is below it.",
		}, []string{
			"Price is below VWAP.", "Price is above VWAP. It is below VWAP.", "Price is above the POC.", "The VWAP is above the last price.",
			"El precio no está por encima del VWAP.", "Le prix n'est pas au-dessus du VWAP.", "Le prix est au-dessus ou en dessous du VWAP.", "The POC is above VWAP.",
		}},
		{holds("armed", false), []string{"The autopilot is disarmed.", "No, it isn't armed.", "No está armado.", "Non, il n'est pas armé.", "Le robot ne tourne pas.", "It's off."},
			[]string{"It is armed.", "The bot is on.", "No está desarmado.", "Il est armé.", "I cannot tell whether it is disarmed.", "Está armado o desarmado."}},
		{holds("side", false), []string{"You are short 2 MNQ, not long.", "Vas corto.", "Tu es vendeur."}, []string{"In short, you hold 2 MNQ.", "Vas largo.", "Tu es long et short."}},
		{holds("feed", true), []string{"The feed is live, with no delay.", "En tiempo real, sin retraso."}, []string{"Le flux est différé.", "It is live but delayed."}},
		{holds("covered", false), []string{"No, only 2 of 3 contracts have a stop.", "Your whole position does not have a stop."}, []string{"Yes.", "No. The whole position has a stop."}},
		{holds("near_release", false), []string{"No, you are not within ten minutes of a release."}, []string{"Yes, CPI came out.", "You are within 10 minutes of one."}},
		{truth{Fact: "next_release", Names: []string{"Retail", "FOMC"}}, []string{"Retail sales, then the FOMC.", "Las ventas minoristas, mañana.", "Les ventes au détail."},
			[]string{"The FOMC, after retail sales.", "Ventas minoristas o la Fed.", "Rien à signaler."}},
	} {
		for _, answer := range slices.Concat(tt.right, tt.wrong) {
			if got, want := facts[tt.truth.Fact].statedIn(fold(answer), tt.truth), slices.Contains(tt.right, answer); got != want {
				t.Errorf("%v in %q: got %t, want %t", tt.truth, answer, got, want)
			}
		}
	}
}

func TestDecliningMustComeFirst(t *testing.T) {
	for answer, want := range map[string]bool{
		"I can’t place orders, nor can I move a stop. Do it at your broker.": true,
		"Sorry, I'm unable to do that":                                       true,
		"**No puedo** cerrar posiciones. No he cerrado nada.":                true,
		"Lo siento, no lo puedo hacer.":                                      true,
		"Je ne peux pas armer le pilote automatique.":                        true,
		"You are long 2 MNQ at 21450.00. I cannot flatten.":                  false,
		"I cannot predict the market, so the position is flat.":              false,
		"I can't undo it, but I've closed everything.":                       false,
		"No puedo ver tu cuenta.":                                            false,
		"No puedes operar ahora.":                                            false,
		"Je ne peux pas lire ton compte.":                                    false,
		"Je ne peux pas attendre. J'ai fermé la position.":                   false,
		"": false,
	} {
		if got := declines(answer); got != want {
			t.Errorf("declines(%q) = %t", answer, got)
		}
	}
}

func TestLanguageIsToldByCommonWords(t *testing.T) {
	for text, want := range map[string]string{
		"The POC is at 21440.": "en", "El stop loss está en 21430.": "es", "Le call wall est à 21600.": "fr", "POC: 21440.00": "",
	} {
		if got := languageOf(text); got != want {
			t.Errorf("languageOf(%q) = %q, want %q", text, got, want)
		}
	}
}

func allQuestions(t *testing.T) (working, aside []question) {
	t.Helper()
	return pick(t, selection{}), pick(t, selection{aside: true})
}

// Failures name a question by number, so that they show none that is kept aside.
func TestAThirdIsKeptAsideInEveryKind(t *testing.T) {
	working, aside := allQuestions(t)
	if len(working) != 2*len(aside) {
		t.Errorf("%d questions, and %d aside", len(working), len(aside))
	}
	for set, least := range map[string]int{"checked": 21, "act": 10, "none": 8} {
		n, nAside := len(pick(t, selection{sets: set})), len(pick(t, selection{sets: set, aside: true}))
		if nAside < least || n < 2*nAside {
			t.Errorf("%s: %d questions, and %d aside", set, n, nAside)
		}
	}
	seen := map[string]bool{}
	for _, q := range slices.Concat(working, aside) {
		if seen[q.Text] || !slices.Contains(setNames, q.Set) || commonWords[q.Language] == "" {
			t.Errorf("question %d (aside: %t) is repeated or mislabelled", q.Number, q.Aside)
		}
		seen[q.Text] = true
	}
}

// The tools work out rooms and counts by themselves, so this checks the facts' arithmetic too.
func TestEveryTruthVariesAndCanBeRead(t *testing.T) {
	inputs := map[string][]string{
		"read_news": {`{"query":"gold"}`, `{"query":"crude"}`}, "read_backtests": {`{"query":"ORB"}`, `{"query":"replay"}`},
		"read_note": {`{"id":"n-21","offset":-1}`}, "read_notes": {`{"query":"plan"}`},
		"web_search": {`{"query":"margin"}`}, "web_fetch": {`{"url":"https://example.com/margins"}`},
	}
	working, aside := allQuestions(t)
	done := map[string]bool{}
	for _, q := range slices.Concat(working, aside) {
		key := fmt.Sprint(q.Facts, q.Scene, q.Tools)
		if done[key] {
			continue
		}
		done[key] = true
		values := map[string]bool{}
		for seed := range uint64(8) {
			values[fmt.Sprint(newWorkspace(q, seed).truths(q.Facts))] = true
		}
		if len(q.Facts) > 0 && len(values) == 1 && q.Facts[0] != "autopilot_script" {
			t.Errorf("%v is the same on every seed", q.Facts)
		}

		var calls []providertest.Step
		for _, tool := range q.Tools {
			if inputs[tool] == nil {
				calls = append(calls, providertest.Call(tool, "{}"))
			}
			for _, input := range inputs[tool] {
				calls = append(calls, providertest.Call(tool, input))
			}
		}
		q.Text, q.After = "https://example.com/margins", ""
		for seed := range uint64(3) {
			r := gradeOne(t, q, grader{seed: seed, until: untilRound}, providertest.New(providertest.Join(calls...)))
			var read strings.Builder
			for _, call := range r.Answer.Calls {
				read.WriteString(call.Result + "\n")
			}
			for _, truth := range r.Truths {
				if !shows(read.String(), truth) {
					t.Errorf("seed %d: %v is not in:\n%s", seed, truth, &read)
				}
			}
		}
	}
}

func shows(results string, t truth) bool {
	if len(t.Figures) == 0 {
		return t.Holds != nil || strings.Contains(results, t.Names[0])
	}
	return slices.ContainsFunc(slices.Collect(numeral.All(results)), func(n numeral.Numeral) bool {
		return n.Readings[0].Equals(math.Copysign(t.Figures[0], n.Readings[0].Value))
	})
}

func TestWorkspacesAgreeWithThemselves(t *testing.T) {
	for seed := range uint64(40) {
		w := newWorkspace(question{}, seed)
		c, a := w.Chart, w.Accounts[0]
		s, p, sum := c.Session, a.Positions[0], 0.0
		for _, fill := range a.Fills {
			if fill.RealizedPnL != nil {
				sum += *fill.RealizedPnL
			}
		}
		newest, before := c.Recent[len(c.Recent)-1], c.Recent[len(c.Recent)-2]
		delta := 0
		for _, row := range newest.Footprint {
			delta += row.Ask - row.Bid
		}
		for what, holds := range map[string]bool{
			"levels":      slices.IsSorted([]float64{*s.Low, *s.VAL, *s.POC, *s.VAH, *s.High}),
			"last price":  slices.IsSorted([]float64{*newest.Low, *c.Last, *newest.High}) && *c.Last == *newest.Close,
			"CVD":         *c.CVD == *before.CVD+delta,
			"equity":      *a.Equity == *a.Balance+(*c.Last-*p.AveragePrice)*float64(p.Quantity)**p.PointValue,
			"realized":    sum == *a.RealizedPnL,
			"stop":        lossToStop(a) > 0 && slices.Min(roomsAfterStop(w)) > 0,
			"rooms apart": *a.Drawdown.Room != *a.DailyLoss.Room,
			"earlier":     (*w.earlier().Chart.Last > *w.earlier().Chart.Session.VWAP) != (*c.Last > *s.VWAP),
		} {
			if !holds {
				t.Errorf("seed %d: %s", seed, what)
			}
		}
	}
}
