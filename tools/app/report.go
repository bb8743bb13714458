package app

import (
	"fmt"
	"strings"
	"time"

	"github.com/senzoukria/sen/internal/plain"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools"
)

// listRoom is the bytes that the records of one result may take. With the
// lines around them, a result stays under 12 KiB.
const listRoom = 10 << 10

// A report is the result of one call, while it is being written.
type report struct {
	clock
	masker
	tool, subject string
	lines         []string
	sources       []provider.Source
}

func newReport(tool, subject string, now time.Time) *report {
	if now.IsZero() {
		now = time.Now()
	}
	return &report{clock: clock{now}, tool: tool, subject: subject}
}

// open writes the first line: what was read, and when it was true. A warning
// goes before all else.
func (r *report) open(warning string, asOf time.Time, sample bool) {
	r.add(plain.Join(" ", warning, r.subject+", "+r.dateline(asOf)+".", when(sample, sampleWarning)))
}

const sampleWarning = "SAMPLE data: made up."

// A tense holds the words that keep a stale state from reading as the present
// one. For fresh data, then and warning are empty.
type tense struct{ then, tradeDate, warning string }

func (r *report) tense(asOf time.Time) tense {
	if r.stale(asOf) {
		return tense{" at that time", "that trade date", "The snapshot is stale; any of this may have changed."}
	}
	return tense{tradeDate: "this trade date"}
}

// add writes the lines that are not empty.
func (r *report) add(lines ...string) {
	for _, line := range lines {
		if line != "" {
			r.lines = append(r.lines, line)
		}
	}
}

// list writes records under a line that counts them, or none if there are no
// records at all.
func (r *report) list(records []string, t tally, order, none string) {
	if t.total == 0 {
		r.add(none)
		return
	}
	r.add("Showing " + plain.Join(", ", t.describe(len(records)), order) + ":")
	r.bullets(records)
}

func (r *report) bullets(records []string) {
	for _, record := range records {
		r.add("- " + record)
	}
}

// cite records something that the result rests on. Its title must be clean.
func (r *report) cite(s provider.Source, sample bool) {
	s.Tool = r.tool
	s.Title = plain.Join(" ", shorten(s.Title, maxSentence), when(sample, "(sample)"))
	s.AsOf = knownTime(s.AsOf)
	if !s.AsOf.IsZero() {
		s.AsOf = r.local(s.AsOf)
	}
	r.sources = append(r.sources, s)
}

// citeList records a list as a whole.
func (r *report) citeList(asOf time.Time, sample bool) {
	r.cite(provider.Source{Title: r.subject, AsOf: asOf}, sample)
}

func (r *report) result() tools.Result {
	return tools.Result{Text: strings.Join(r.lines, "\n"), Sources: r.sources}
}

// A failure is an error written for the model.
type failure struct {
	text  string
	cause error
}

func (f *failure) Error() string { return f.text }
func (f *failure) Unwrap() error { return f.cause }

// fail returns a dated error that says what went wrong.
func (r *report) fail(cause error, what string) error {
	return &failure{r.subject + ", read " + r.stamp(r.now) + ": " + what, cause}
}

func (r *report) unavailable(err error) error {
	return r.fail(err, "unavailable, so it is unknown. The source failed with: "+quoted(redact(r.clean(err.Error())), maxSentence))
}

// clamp returns the argument brought into 1 to most, with a sentence that says
// so if that changed it.
func clamp(name string, given *int, byDefault, most int) (n int, notice string) {
	if given == nil {
		return byDefault, ""
	}
	if n = min(max(*given, 1), most); n != *given {
		notice = fmt.Sprintf("You asked for %s=%d; it was clamped to %d (the range is 1 to %d).", name, *given, n, most)
	}
	return n, notice
}
