package fetch_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/tools/web"
)

func TestRSSItemIsOneLine(t *testing.T) {
	for _, tt := range []struct{ name, item, want string }{
		{"all fields", "<title>Crude\n stocks</title><link>\n http://a.example/?id=7&amp;lang=en </link><pubDate>Wed, 14 Jan 2026 10:30:00 EST</pubDate><description>Up 2.1M</description>",
			"Wed, 14 Jan 2026 10:30:00 EST | Crude stocks | http://a.example/?id=7&lang=en | Up 2.1M"},
		{"no zone", "<title>A</title><dc:date>2026-01-14T10:30:00</dc:date>", "2026-01-14T10:30:00 (no zone stated) | A"},
		{"CDATA", "<title><![CDATA[S&P <b>up</b> </item>]]></title><link><![CDATA[http://a.example/?a&copy=1]]></link>", "(no date) | S&P up | http://a.example/?a&copy=1"},
		{"escaped HTML", "<title>&lt;em&gt;Fed&lt;/em&gt; &amp;amp; ECB&amp;#8217;s</title>", "(no date) | Fed & ECB’s"},
		{"bare HTML", "<title>A</title><description><p>one<br>two</p><script>x</script><s>95</s> 90</description>", "(no date) | A | one two ~~95~~ 90"},
		{"brackets that are no HTML", "<title>&lt;ES&gt; AT&T < 3%</title>", "(no date) | <ES> AT&T < 3%"},
		{"bare ampersand", "<link>http://a.example/?a=1&copy=2&reg=3</link>", "(no date) | http://a.example/?a=1&copy=2&reg=3"},
		{"permanent link", "<title>A</title><guid>http://a.example/1</guid>", "(no date) | A | http://a.example/1"},
		{"an id that is no link", `<title>A</title><guid isPermaLink="false">http://a.example/1</guid>`, "(no date) | A"},
		{"attachment", `<media:title>B</media:title><title>A</title><enclosure url="http://a.example/a b.pdf"/>`, "(no date) | A | http://a.example/a%20b.pdf"},
		{"a publisher's fields", "<title>ACME</title><x:Halt>09:31</x:Halt><x:Rate><x:value>1.08</x:value></x:Rate>", "(no date) | ACME | halt: 09:31; rate: value: 1.08"},
		{"fields with no prefix", "<title>CPI</title><guid>7</guid><impact>High</impact><forecast>0.3%</forecast>", "(no date) | CPI | impact: High; forecast: 0.3%"},
		{"fields and no link to them", "<description>Daily rate</description><x:value>1.08</x:value>", "(no date) | Daily rate | value: 1.08"},
		{"left open", "<title>A</title><description>b", "(no date) | A | b"},
		{"long summary", "<link>http://a.example/</link><description>" + strings.Repeat("word ", 98) + "21450.2500001 x</description>",
			"(no date) | http://a.example/ | " + strings.Repeat("word ", 98) + "…"},
	} {
		if got := itemsOf(t, "<rss><channel><item>"+tt.item+"</item></channel></rss>", "application/rss+xml"); got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.name, got, tt.want)
		}
	}
}

func TestAtomEntryIsOneLine(t *testing.T) {
	const body = `<?xml version="1.0" encoding="ISO-8859-15"?>
		<a:feed xmlns:a="http://www.w3.org/2005/Atom"><a:title>Filings</a:title><a:updated>2026-01-15T09:00:00Z</a:updated>
		<a:entry><a:source><a:title>Wire</a:title></a:source><a:title type="text">a &lt;br/&gt; ` + "5 \xa4" + `</a:title>
			<a:link rel="self" href="/self"/><a:link href="8-k?a=1&amp;b=2"/>
			<a:published>2026-01-14T08:00:00-05:00</a:published><a:updated>2026-01-15T09:00:00Z</a:updated></a:entry>
		<a:entry xml:base="http://b.example/x/"><a:title type="xhtml"><div>1 &lt; <b>2</b></div></a:title><a:link rel="alternate" href="y"/>
			<a:updated>2026-01-13</a:updated><a:content type="html">&lt;p&gt;Text&lt;/p&gt;</a:content></a:entry></a:feed>`
	f, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/atom+xml")
		fmt.Fprint(w, body)
	})
	got, err := f.Fetch(t.Context(), "http://a.example/feeds/all")
	want := web.Page{URL: "http://a.example/feeds/all", Title: "Filings", Text: `# Feed. Items: 2. Last updated 2026-01-15T09:00:00Z
2026-01-14T08:00:00-05:00, updated 2026-01-15T09:00:00Z | a <br/> 5 € | http://a.example/feeds/8-k?a=1&b=2
updated 2026-01-13 | 1 < 2 | http://b.example/x/y | Text`}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v; (-want +got):\n%s", err, diff)
	}
}

func TestFeedThatBreaksOffSaysSo(t *testing.T) {
	body := "<rdf:RDF><channel><items><rdf:li/></items></channel><item><title>A</title></item><item><title>Rates rise to 4."
	if got, want := itemsOf(t, body, "text/xml"), "(no date) | A\n[The feed ends early, so items may be missing.]"; got != want {
		t.Errorf("got %q", got)
	}
}

func FuzzFeed(f *testing.F) {
	f.Add(`<channel xml:base="/a"><title>T</title><item><title><![CDATA[<b>a</b>]]>&#38;</title><link href=x>y</link><x:a><x:b>1</x:b></x:a>` +
		`<pubDate>1:2</pubDate><content type="xhtml"><table><td colspan=2>$</td></table></content></item><entry/></channel></rss>`)
	f.Fuzz(func(t *testing.T, rest string) { checkItems(t, "<rss>"+rest) })
}
