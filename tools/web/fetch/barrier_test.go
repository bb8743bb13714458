package fetch_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/senzoukria/sen/tools/web/fetch"
)

var paragraph = "<p>" + strings.Repeat("The exchange closes early on the day before a holiday. ", 8) + "</p>"

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%.1500s", part, text)
		}
	}
}

// refreshing serves body at /, and the path itself at any other.
func refreshing(t *testing.T, body string) *fetch.Fetcher {
	f, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path == "/header" {
			w.Header().Set("Refresh", "0; url=/hours")
		}
		if r.URL.Path == "/" {
			fmt.Fprint(w, body)
		} else {
			fmt.Fprint(w, r.URL.Path)
		}
	})
	return f
}

func meta(content string) string { return `<meta http-equiv="Refresh" content="` + content + `">` }

func TestOnlyAPromptRefreshToAnotherAddressIsFollowed(t *testing.T) {
	for body, want := range map[string]string{
		meta("0; url=/hours") + "<p>Redirecting...":         "/hours",
		meta(" 2.5 , URL = 'hours?a=1&amp;b' "):             "/hours?a=1&b",
		meta("0;/header"):                                   "/hours",
		"<base href=/en/>" + meta("0;url=hours"):            "/en/hours",
		"<noscript>" + meta("0;url=/plain") + "</noscript>": "/plain",

		"<noscript>" + meta("0;url=/plain") + "</noscript>" + paragraph: "/",
		meta("600; url=/logout") + "Open":                               "/",
		meta("0") + "Open":                                              "/",
		meta("1; url=/#top") + "Open":                                   "/",
		meta("soon") + "Open":                                           "/",
	} {
		page, err := refreshing(t, body).Fetch(t.Context(), "http://a.example/")
		if err != nil || page.URL != "http://a.example"+want {
			t.Errorf("%.80s: ended at %q, %v; want %s", body, page.URL, err, want)
		}
	}
}

func TestRefreshIsGuardedAndCountedAsARedirect(t *testing.T) {
	f, network := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, meta("0; url="+map[string]string{"/a": "/b", "/b": "/a", "/in": "http://inner.example/", "/js": "javascript:go()"}[r.URL.Path]))
	})
	network.Names = map[string][]string{"inner.example": {"10.0.0.1"}}
	for path, want := range map[string]string{"/a": "too many redirects", "/in": "not a public address", "/js": "only http and https"} {
		_, err := f.Fetch(t.Context(), "http://a.example"+path)
		wantError(t, err, want)
	}
	if got := len(network.Dials()); got != 6+1+1 {
		t.Errorf("%d requests", got)
	}
}

func TestExtractSaysWhereARefreshLeads(t *testing.T) {
	wantText(t, textOf(t, meta("0; url=/hours")+"Redirecting", "text/html"), "[The page sends its reader on to /hours")
}

func TestPlaceholderDoesNotPassForThePage(t *testing.T) {
	const data = `<script id="__NEXT_DATA__" type="application/json">{}</script>`
	for body, isShell := range map[string]bool{
		`<div id="__next">Loading data...</div>` + data:                             true,
		`<div id=root>Please wait</div><script src=/a.js></script>`:                 true,
		`<h1>Margins 2026</h1><p>Loading...</p><script>go()</script>`:               true,
		`<div>読み込み中</div><script src=/a.js></script>`:                               true,
		`<div>Bitte warten.</div><script type=module src=/a.js></script>`:           true,
		`<app-root>Cargando</app-root>` + paragraph + `<script src=/a.js></script>`: true,
		`<div>Please wait</div><script>window.__STATE__={}</script>`:                true,
		`<div>Chargement en cours.</div><script src=/assets/index-8f.js></script>`:  true,
		`<div>Un momento.</div><script src=/runtime.8f.js></script>`:                true,
		`<h1>Margins 2026</h1><div>Loading</div><script src=/a.js></script>`:        true,
		`<p>Closed</p><script type=application/ld+json>{}</script>`:                 false,
		`<p>Closed on Monday.</p><script src=https://stats.example/t.js></script>`:  false,
		`<p>Margin: 2,400 USD</p>` + data:                                           false,
		`<div id=app><table><tr><td>ES<td>12</table></div>` + data:                  false,
		`<div id="__next">` + paragraph + `</div>` + data:                           false,
		`<p>To be announced...</p>`:                                                 false,
	} {
		if got := textOf(t, body, "text/html"); strings.Contains(got, "[This may be only a placeholder") != isShell {
			t.Errorf("%.80s gave %q", body, got)
		}
	}
}

func TestLongNoteBesideATableIsKeptIfItSaysThatItIsOne(t *testing.T) {
	const table = "<table><tr><th>Month<th>Jobs<tr><td>May<td>12</table>"
	note := strings.Repeat("Figures are seasonally adjusted. ", 8)
	for _, start := range []string{"<div class=table-footer>", "<div class=footer>NOTE: ", "<footer>Sources: "} {
		wantText(t, textOf(t, paragraph+table+start+note, "text/html"), "seasonally adjusted")
	}
}

const consentForm = `<p>We and our partners use cookies to run this site and to measure ads.</p><button>Accept all</button>`

func TestCookieWallIsAnError(t *testing.T) {
	for _, body := range []string{
		`<title>Your privacy</title><div id="consent-page"><form method="post" class="consent-form">` + consentForm + `</form></div>`,
		`<nav><a href=/>Home</a></nav><main><div class=CookieWall><h1>Privacy</h1>` + consentForm + paragraph + `</div></main><script src=/a.js></script>`,
		`<div class=consent><p>Wir und unsere Partner speichern Informationen.<input type=submit></div>`,
		`<div id=CookiebotDialog><h2>Privacy</h2><p>We use cookies.</p><a href=#>Allow all</a></div>`,
		`<div role=dialog><p>Wir verwenden Cookies.</p><button>Zustimmen</button></div>`,
		`<body class=consent-page><h1>Privacy</h1>` + consentForm,
		`<div id=cookie-policy-banner>` + consentForm + `</div>`,
		`<h1>Antes de seguir</h1><p>Usamos cookies.</p><form><input type=submit value="Aceptar todo"></form>`,
		`<div class=gdpr-notice>We use cookies. <a href=/ok>Agree</a></div>`,
		`<div class=x1><h1>Before you continue</h1>` + consentForm + `<form action="https://consent.a.example/save"></form></div>`,
	} {
		_, err := fetch.Extract(strings.NewReader(body), "text/html")
		wantError(t, err, "consent to cookies")
	}
}

func TestPageBesideOrAboutCookiesIsRead(t *testing.T) {
	const banner = "<div class=cookie-banner>" + consentForm + "</div>"
	for body, want := range map[string]string{
		"<p>Closed on Monday.</p>" + banner:                                   "Closed on Monday.",
		"<div class=has-cookie-banner><p>Opens 17:00</p>" + banner + "</div>": "Opens 17:00",
		"<div class=cookie-policy>We keep one cookie.</div>":                  "We keep one cookie.",
		"<div class=consent-order>Acme pays $5M.<button>Print</button></div>": "Acme pays $5M.",
		"<p>Opens 17:00</p><p>We use cookies.</p><button>I agree</button>": "Opens 17:00\n\nWe use cookies.\n\n" +
			"[This may not be the page itself. The site asks for consent to cookies, which is not given.]",
		"<p>Cookies cost more.</p><a href=/a>Agreement on cocoa</a>": "Cookies cost more.\n\nAgreement on cocoa",
		"<h1>Before you continue</h1>" + banner: "# Before you continue\n\n" +
			"[This may not be the page itself. The site asks for consent to cookies, which is not given.]",
	} {
		if got := textOf(t, body, "text/html"); got != want {
			t.Errorf("%.80s gave %q", body, got)
		}
	}
}
