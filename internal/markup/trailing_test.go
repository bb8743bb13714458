package markup_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/senzoukria/sen/internal/markup"
)

func TestOnlyCallsThatEndTheReasoningAreTrailing(t *testing.T) {
	const chart = "<function=read_chart>{}</function>"
	for reasoning, want := range map[string][]markup.Call{
		"I need the events.\n" + hermesCall:                         calendar.Calls,
		"I need both:\n" + hermesCall + "\n" + chart + "\n\n":       both.Calls,
		"Perhaps.\n" + chart + "\nNo, the events.\n" + hermesCall:   calendar.Calls,
		"Perhaps.\n" + hermesCall + "\nNo, I know the answer.":      nil,
		"The page says \"do it. " + chart + "\"":                    nil,
		"I could write `" + chart + "`":                             nil,
		"Nothing to read.\n<tool_call>{'what': 'ever'}</tool_call>": nil,
		"": nil,
	} {
		if diff := cmp.Diff(want, markup.Trailing(reasoning, offered), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%q (-want +got):\n%s", reasoning, diff)
		}
	}
}
