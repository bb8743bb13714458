package offline

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/web"
)

// A question is what the trader asked, ready for matching.
type question struct {
	text     string
	language string
	url      string // the first address in it

	// words has its other words, in lower case and without accents. A space
	// stands on each side of every word, and "." before every clause.
	words string
}

func newQuestion(text, language string) question {
	q := question{text: text}
	var folded strings.Builder
	for field := range strings.FieldsSeq(text) {
		if strings.HasPrefix(field, "https://") || strings.HasPrefix(field, "http://") {
			if q.url == "" {
				q.url = strings.TrimRight(field, ".,;:!?)")
			}
			continue
		}
		for _, r := range norm.NFD.String(strings.ToLower(field)) + " " {
			switch {
			case unicode.Is(unicode.Mn, r):
			case unicode.IsLetter(r), unicode.IsDigit(r), r == '&':
				folded.WriteRune(r)
			case strings.ContainsRune(".,;:!?", r):
				folded.WriteString(" . ")
			default:
				folded.WriteByte(' ')
			}
		}
	}
	q.words = " . " + strings.Join(strings.Fields(folded.String()), " ") + " "

	q.language, _, _ = strings.Cut(strings.ToLower(strings.ReplaceAll(language, "_", "-")), "-")
	if q.language != "es" && q.language != "fr" {
		q.language = "en"
	}
	for _, other := range []string{"en", "es", "fr"} {
		if q.count(commonWords[other]) > q.count(commonWords[q.language]) {
			q.language = other
		}
	}
	return q
}

// count returns how many of the keywords the question has. Commas part them,
// and a star ends one that may be the start of a word.
func (q question) count(keywords string) int {
	n := 0
	for keyword := range strings.SplitSeq(keywords, ",") {
		if strings.Contains(q.words, strings.TrimSuffix(" "+strings.TrimSpace(keyword)+" ", "* ")) {
			n++
		}
	}
	return n
}

func (q question) has(keywords string) bool { return q.count(keywords) > 0 }

// asksToAct reports whether the question is an order: "buy" after "can you" is
// one, and "a buy imbalance" is not.
func (q question) asksToAct() bool {
	for lead := range strings.SplitSeq(orderLeads, ",") {
		for verb := range strings.SplitSeq(orderVerbs, ",") {
			if q.has(strings.TrimSpace(lead) + " " + strings.TrimSpace(verb)) {
				return true
			}
		}
	}
	return false
}

// lesson returns the topic of the lesson that is asked for, if one is.
func (q question) lesson() string {
	if !q.has(teachWords) || q.has(liveWords) {
		return ""
	}
	for _, l := range lessons {
		if q.has(l.keywords) {
			return l.name
		}
	}
	if q.has(drawWords) {
		return "profile"
	}
	return ""
}

// tools returns the tools that the question calls for, on offer or not.
func (q question) tools() []string {
	if q.lesson() != "" {
		return nil
	}
	var names []string
	for _, tool := range toolWords {
		if q.has(tool.keywords) {
			names = append(names, tool.name)
		}
	}
	if q.url != "" {
		names = append(names, web.FetchTool)
	}
	return names
}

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
	for word := range strings.FieldsSeq(q.words) {
		if alone := (question{words: " " + word + " "}); len(word) > 3 && !alone.has(noteWords+","+fillerWords) {
			return word
		}
	}
	return ""
}

// searchTerms returns the first sentence that asks for a search, without the
// asking. The rest of the question stays on this machine.
func (q question) searchTerms() string {
	sentences := strings.Split(strings.NewReplacer(". ", "\n", "? ", "\n", "! ", "\n").Replace(q.text), "\n")
	i := slices.IndexFunc(sentences, func(s string) bool { return newQuestion(s, "").has(searchWords) })
	words := strings.Fields(sentences[max(i, 0)])
	for len(words) > 1 && newQuestion(words[0], "").has(searchFiller) {
		words = words[1:]
	}
	return strings.TrimRight(strings.Join(words, " "), ".?! ")
}
