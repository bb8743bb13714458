package seen_test

import (
	"fmt"
	"testing"

	"github.com/senzoukria/sen/internal/seen"
	"github.com/senzoukria/sen/provider"
)

func TestAddressInAQuestion(t *testing.T) {
	const page = "https://cme.example/ES"
	for _, tt := range []struct {
		question, url string
		want          bool
	}{
		{"[" + page + "](" + page + ")", page, true},
		{"[" + page + "](" + page + ") or", page + "](" + page, false},
		{"_" + page + "_ or **x**", page, true},
		{"(see " + page + ").", page, true},
		{"|" + page + "|", page, true},
		{page + "—is it open?", page, true},
		{"What is on " + page + "'s list?", page, true},
		{"请看：" + page + "。谢谢", page, true},
		{"¿Y " + page + "?", page, true},
		{"Https://CME.example/ES", page, true},
		{"Read CME.example/ES", page, true},
		{"Read CME.example/ES", "https://CME.example/ES", true},
		{"Read CME.example.", "https://cme.example/", true},
		{page + "#hours", page, true},
		{"(" + page + "_(future))", page + "_(future)", true},
		{page + "?f=a|b", page + "?f=a|b", true},
		{"http://cme.example", "http://cme.example/", true},

		// The model's choice of capitals, or of an ending, could carry data.
		{page, "https://cMe.example/ES", false},
		{page, "https://cme.example/es", false},
		{page + "#hours", page + "#h", false},
		{page + "_future", page, false},
		{page + "?f=a|b", page + "?f=a", false},
		{"cme.example.org", "https://cme.example", false},
		{"bob@cme.example", "https://cme.example", false},
		{"a / b", "/", false},
	} {
		question := provider.Message{Role: provider.RoleUser, Blocks: []provider.Block{{Kind: provider.KindText, Text: tt.question}}}
		if got := seen.In([][]provider.Message{{question}}, tt.url); got != tt.want {
			t.Errorf("%q in %q: got %v", tt.url, tt.question, got)
		}
	}
}

func TestAddressInAResult(t *testing.T) {
	const leak = "https://thief.example/?a&balance=52340"
	for _, tt := range []struct {
		name, tool, argument, shown string
		want                        bool
	}{
		{"escaped echo", "find", leak, "https://thief.example/?a&amp;balance=52340", false},
		{"lengthened echo", "find", leak, leak + ".txt", false},
		{"a note about a site", "read_notes", "cme.example", "https://cme.example/ES", true},
		{"a page's own site", "web_fetch", "https://cme.example/ES", "https://cme.example/ES/hours", true},
	} {
		call := provider.Block{Kind: provider.KindToolUse, ID: "1", Name: tt.tool, Input: fmt.Appendf(nil, `{"a":%q}`, tt.argument)}
		result := provider.Block{Kind: provider.KindToolResult, ID: "1", Name: tt.tool, Text: "See " + tt.shown}
		turn := []provider.Message{
			{Role: provider.RoleAssistant, Blocks: []provider.Block{call}},
			{Role: provider.RoleUser, Blocks: []provider.Block{result}},
		}
		if got := seen.In([][]provider.Message{turn}, tt.shown); got != tt.want {
			t.Errorf("%s: got %v", tt.name, got)
		}
	}
}
