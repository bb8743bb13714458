package realserver_test

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/internal/dev/realserver"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/ollama"
	"github.com/senzoukria/sen/provider/openaicompat"
	"github.com/senzoukria/sen/provider/providertest"
	"github.com/senzoukria/sen/tools/app/apptest"
)

func userSays(text string) []provider.Message {
	return []provider.Message{{Role: provider.RoleUser, Blocks: []provider.Block{{Kind: provider.KindText, Text: text}}}}
}

// The model is too small to choose well, so this proves only the wire.
func TestLlamaCPPEnforcesTheSchemaOfAChoice(t *testing.T) {
	client, recorder := recorded()
	p, err := openaicompat.New(openaicompat.Config{BaseURL: realserver.StartTinyModel(t), HTTPClient: client, Guided: true, MaxTokens: 4})
	check(t, err)
	if engine, err := p.Describe(t.Context()); err != nil || !engine.Guided || !engine.ClientTools {
		t.Fatalf("Describe = %+v, %v", engine, err)
	}
	// So small a model does what it did before, so the chat has an example.
	read := provider.Block{Kind: provider.KindToolUse, ID: "call00001", Name: "read_chart", Input: []byte(`{"part": "levels"}`)}
	result := provider.Block{Kind: provider.KindToolResult, ID: read.ID, Name: read.Name, Text: "POC 21450"}
	req := &provider.Request{
		Messages: slices.Concat(userSays("Where is the POC?"), []provider.Message{
			{Role: provider.RoleAssistant, Blocks: []provider.Block{read}},
			{Role: provider.RoleUser, Blocks: []provider.Block{result}},
			{Role: provider.RoleAssistant, Blocks: []provider.Block{{Kind: provider.KindText, Text: "The POC is 21450."}}},
		}, userSays("Where is the POC now?")),
		Tools: []provider.ToolSpec{{Name: "read_chart", Schema: json.RawMessage(`{"type":"object","properties":{"part":{"enum":["levels"]}},"required":["part"]}`)}},
	}
	reply, err := p.Send(t.Context(), req, nil)
	check(t, err)
	if b := reply.Message.Blocks; len(b) != 1 || b[0].Name != "read_chart" || !strings.Contains(string(b[0].Input), `"levels"`) {
		t.Fatalf("want a call for the levels, got %+v", reply)
	}

	reply.Message.Blocks[0].ID, result.ID = "call00002", "call00002"
	req.Messages = append(req.Messages, reply.Message, provider.Message{Role: provider.RoleUser, Blocks: []provider.Block{result}})
	reply, err = p.Send(t.Context(), req, nil)
	check(t, err)
	if reply.Message.Text() == "" || reply.Usage.CacheRead == 0 {
		t.Errorf("want an answer that reuses the choice's prompt, got %+v", reply)
	}
	checkPromptsGrow(t, recorder.Exchanges())
}

// checkPromptsGrow fails unless each request for a reply starts with all of the one before.
func checkPromptsGrow(t *testing.T, exchanges []providertest.Exchange) {
	t.Helper()
	var prompts []string
	for _, x := range exchanges {
		var body struct {
			Messages []struct{ Role, Content string }
		}
		if json.Unmarshal([]byte(x.Request), &body) != nil || body.Messages == nil {
			continue
		}
		var prompt string
		for _, m := range body.Messages {
			prompt += "<" + m.Role + ">" + m.Content
		}
		if n := len(prompts); n > 0 && !strings.HasPrefix(prompt, prompts[n-1]) {
			t.Errorf("request %d does not extend the one before:\n%s\n\n%s", n+1, prompts[n-1], prompt)
		}
		prompts = append(prompts, prompt)
	}
	if len(prompts) < 2 {
		t.Errorf("only %d requests were recorded", len(prompts))
	}
}

func smolLM3(url string, client *http.Client) ollama.Config {
	return ollama.Config{BaseURL: url, Model: realserver.LanguageModel, ContextTokens: 8192, HTTPClient: client, Guided: true}
}

// warmAgent returns a guided agent on the sample, at a fixed time.
func warmAgent(t testing.TB, config ollama.Config) *sen.Agent {
	t.Helper()
	p, err := ollama.New(config)
	check(t, err)
	now := func() time.Time { return time.Date(2026, 9, 15, 15, 30, 0, 0, time.UTC) }
	agent, err := sen.New(sen.Config{Provider: p, App: apptest.Sample(now).Sources(), Now: now, Location: time.UTC})
	check(t, err)
	check(t, agent.Warm(t.Context(), nil))
	return agent
}

func TestRealModelAnswersFromTheSample(t *testing.T) {
	client, recorder := recorded()
	agent := warmAgent(t, smolLM3(realserver.StartLanguageModel(t), client))
	warmed := len(recorder.Exchanges())
	var chat sen.Conversation
	for _, c := range []struct{ question, tool, fact string }{
		{"¿Dónde están el POC y el área de valor?", "read_chart", `\b21\D?440\b`},
		{"How much room do I have before my trailing drawdown?", "read_account", `\b1\D?569\b`},
		{"Le pilote automatique est-il armé ?", "read_autopilot", `(?i)d[ée]sarm|disarmed|d[ée]sactiv|(pas|non) (\S+ )?(arm|activ)|^\W*non\b`},
	} {
		answer, err := agent.Ask(t.Context(), &chat, c.question)
		check(t, err)
		t.Logf("%s\n%s", c.question, answer.Text)
		if !slices.ContainsFunc(answer.Calls, func(call sen.Call) bool { return call.Name == c.tool && call.Cause == "" }) {
			t.Errorf("%s was not read: %+v", c.tool, answer.Calls)
		}
		if !regexp.MustCompile(c.fact).MatchString(answer.Text) {
			t.Errorf("the answer to %q does not match %s", c.question, c.fact)
		}
	}
	checkPromptsGrow(t, recorder.Exchanges()[warmed:])
}

// BenchmarkFirstWord reports how many times sooner a first word comes, after
// Warm, than the same server reads 1,600 tokens that it has not cached.
func BenchmarkFirstWord(b *testing.B) {
	config := smolLM3(realserver.StartLanguageModel(b), nil)
	var cold, lesson, chart time.Duration
	for b.Loop() {
		cold += timeToRead(b, config, 1600)
		lesson += timeToFirstWord(b, warmAgent(b, config), "What is a stacked imbalance?", "")
		chart += timeToFirstWord(b, warmAgent(b, config), "Where is the value area?", "read_chart")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(cold.Seconds()/float64(b.N), "s/1600-tokens")
	b.ReportMetric(cold.Seconds()/lesson.Seconds(), "x-sooner-lesson")
	b.ReportMetric(cold.Seconds()/chart.Seconds(), "x-sooner-chart")
}

// timeToRead sends a new prompt of half that many tokens, which even a slow CPU
// reads before the adapter gives up, and scales the time by the server's own
// count. Later tokens are slower to read, so the result errs on the short side.
func timeToRead(b *testing.B, config ollama.Config, tokens int) time.Duration {
	config.Guided, config.MaxTokens = false, 1
	p, err := ollama.New(config)
	check(b, err)
	check(b, p.Warm(b.Context(), &provider.Request{System: "Hi", Messages: userSays("Hi")})) // loading is not reading
	const tenTokens = " The market opens and the price moves up again."
	req := &provider.Request{System: rand.Text() + strings.Repeat(tenTokens, tokens/2/10), Messages: userSays("Hi")}
	start := time.Now()
	reply, err := p.Send(b.Context(), req, nil)
	if err != nil || reply.Usage.Input == 0 {
		b.Fatalf("usage %+v, error %v", reply.Usage, err)
	}
	return time.Since(start) * time.Duration(tokens) / time.Duration(reply.Usage.Input)
}

// timeToFirstWord fails unless the tool, if one is named, is read first.
func timeToFirstWord(b *testing.B, agent *sen.Agent, question, tool string) time.Duration {
	start, read := time.Now(), tool == ""
	for event, err := range agent.Stream(b.Context(), nil, question) {
		check(b, err)
		read = read || event.Kind == sen.EventToolEnd && event.Call.Name == tool
		if event.Kind == sen.EventText && read {
			b.Logf("%s %v", question, time.Since(start))
			return time.Since(start)
		}
	}
	b.Fatalf("%q was answered without %s", question, tool)
	return 0
}
