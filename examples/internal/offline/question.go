package offline

import (
	"slices"
	"strings"

	"github.com/senzoukria/sen/internal/lang"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/web"
)

// A question is what the trader asked, ready for matching.
type question struct {
	text     string
	language string
	url      string // the first address in it

	words // all but the addresses
}

func newQuestion(text, language string) question {
	q := question{text: text, language: lang.Of(language)}
	var fields []string
	for field := range strings.FieldsSeq(text) {
		switch {
		case !strings.HasPrefix(field, "https://") && !strings.HasPrefix(field, "http://"):
			fields = append(fields, field)
		case q.url == "":
			q.url = strings.TrimRight(field, ".,;:!?)")
		}
	}
	q.words = fold(strings.Join(fields, " "))
	for _, other := range []string{"en", "es", "fr"} {
		if q.count(commonWords[other]) > q.count(commonWords[q.language]) {
			q.language = other
		}
	}
	return q
}

// asksToAct reports whether the question is an order: "buy" after "can you" is
// one, and "a buy imbalance" is not.
func (q question) asksToAct() bool { return q.hasPair(orderLeads, orderVerbs) }

// arguments are those of all the tools.
type arguments struct {
	Hours int    `json:"hours,omitempty"`
	Query string `json:"query,omitempty"`
	ID    string `json:"id,omitempty"`
	URL   string `json:"url,omitempty"`
}

func (q question) arguments(tool string) arguments {
	switch {
	case tool == app.ReadCalendar && q.has(weekWords):
		return arguments{Hours: app.MaxCalendarHours}
	case tool == app.ReadNotes:
		return arguments{Query: q.noteWord()}
	case tool == web.SearchTool:
		return arguments{Query: q.searchTerms()}
	case tool == web.FetchTool:
		return arguments{URL: q.url}
	}
	return arguments{}
}

// noteWord returns the first word that may be the subject of a note.
func (q question) noteWord() string {
	for _, word := range q.without(noteWords + "," + fillerWords) {
		if len(word) > 3 {
			return word
		}
	}
	return ""
}

// searchTerms returns the first sentence that asks for a search, without the
// asking. The rest of the question stays on this machine.
func (q question) searchTerms() string {
	sentences := strings.Split(strings.NewReplacer(". ", "\n", "? ", "\n", "! ", "\n").Replace(q.text), "\n")
	i := slices.IndexFunc(sentences, func(s string) bool { return fold(s).has(searchWords) })
	terms := strings.Fields(sentences[max(i, 0)])
	for len(terms) > 1 && fold(terms[0]).has(searchFiller) {
		terms = terms[1:]
	}
	return strings.TrimRight(strings.Join(terms, " "), ".?! ")
}
