package fetch_test

import (
	"strings"
	"testing"
)

// TestShortFactsSurviveLongProse has pages where what a trader came for is
// short, and stands beside something longer.
func TestShortFactsSurviveLongProse(t *testing.T) {
	const (
		article = "<meta property=og:type content=article>"
		forum   = `<div itemtype="https://schema.org/DiscussionForumPosting"></div>`
		margins = "<table><tr><td>ES<td>12<tr><td>NQ<td>18</table>"
	)
	prose := strings.Repeat("Trading futures carries a risk of loss, and does not suit everyone. ", 12)
	long := "<div><p>" + prose + "</div>"
	for _, tt := range []struct{ name, html, want string }{
		{"notice", "<div><h2>Notice</h2><p>Closed on Monday.</div>" + long, "Closed on Monday."},
		{"terms", "<div><h1>ES</h1><dl><dt>Tick<dd>0.25</dl></div>" + long, "Tick\n0.25"},
		{"long terms", "<table><tr><td>Unit<td>$50<tr><td>Settlement<td>" + prose + prose + "<tr><td>Code<td>ES</table>", "| Unit | $50 |"},
		{"labels", "<main>" + long + "<div><label>Tick size</label> 0.25</div></main>", "Tick size 0.25"},
		{"date under the title", article + "<header><h1>Margins</h1><p>From 5 January</header>" + long, "From 5 January"},
		{"alert", "<div class=banner role=alert>Trading is halted.</div><main>" + long + "</main>", "Trading is halted."},
		{"correction", "<main>" + long + "<aside class=note>It is 4.25%.</aside></main>", "It is 4.25%."},
		{"caption", article + "<main>" + long + "<figure><figcaption>In thousands</figcaption>" + margins + "</figure></main>", "In thousands"},
		{"footnote", article + "<div><p>" + prose + margins + "</div><p class=table-footer>Central Time", "Central Time"},
		{"tabs", long + "<div><button>2026</button><button>2027</button></div>" + margins, "2026 2027"},
		{"folded section", long + "<h3><button>Margin?</button></h3><div hidden>$12,000</div>", "### Margin?\n\n$12,000"},
		{"heading with a class", long + "<h2 class=below-navbar>Hours</h2>", "## Hours"},
		{"sent late", long + `<div hidden id="S:1">Closed on Monday.</div>`, "Closed on Monday."},
		{"table of links", "<main>" + long + "</main><table><tr><th>A<th>B<tr><td><a href=/>E-mini Nasdaq-100</a><td><a href=/>NQ</a></table>", "| NQ |"},
		{"list of dates", article + "<main><p>" + prose + "<ul><li><a href=/>March 18, 2026</a></ul></main>", "March 18, 2026"},
		{"list in the text", article + long + "<ul><li><a href=/>Rulebook</a></ul>" + long, "- Rulebook"},
		{"short reply", forum + "<div class=post>" + long + "</div><div class=post>No, 0.25.</div>", "No, 0.25."},
		{"question", forum + "<div><p>Why? " + prose[:300] + "</div><div>" + strings.Repeat(long, 5) + "</div>", "Why?"},
		{"who and when", forum + "<div class=author><h4><a href=/>bob</a></h4></div><div><a href=/><time>May 1</time></a></div>" + prose, "bob\n\nMay 1"},
	} {
		if got := textOf(t, tt.html, "text/html"); !strings.Contains(got, tt.want) {
			t.Errorf("%s: want %q in:\n%s", tt.name, tt.want, strings.ReplaceAll(got, prose, "…"))
		}
	}
}

func TestPromptsToTheReaderAreDropped(t *testing.T) {
	const post = "<p>The overnight session is thin, so I keep my stops wider there."
	for _, prompt := range []string{
		"<form><h2>Your answer</h2><textarea></textarea></form>",
		"<noscript>Please enable JavaScript.</noscript>",
	} {
		if got := textOf(t, post+prompt, "text/html"); got != post[len("<p>"):] {
			t.Errorf("%s: got %q", prompt, got)
		}
	}
}
