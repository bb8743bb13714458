package figures_test

import (
	"fmt"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/figures"
)

func ExampleCheck() {
	// A host passes chat.Turns().
	turns := []sen.Turn{{
		Answer: sen.Answer{Calls: []sen.Call{{ID: "call_1", Name: "read_chart", Result: "Last 21433.50."}}},
	}, {
		Question: "Is 21400 still far?",
		Answer: sen.Answer{
			Calls: []sen.Call{{ID: "call_2", Name: "read_chart", Result: "Last 21462.25.\nPOC 21440.00, VAH 21470.50."}},
			Text: "Price rose from 21,433.50 to 21,462.25, which is 62.25 points above 21,400. " +
				"The POC is 21,470.50, and there is support at 21,425.",
		},
	}}
	for _, f := range figures.Check(turns) {
		switch f.Mark {
		case figures.MarkRead, figures.MarkComputed, figures.MarkGiven, figures.MarkOld:
			fmt.Printf("%s is %s: %s\n", f.Text, f.Mark, f.Basis)
		case figures.MarkMisplaced:
			fmt.Printf("Check %s. The result of %s says: %s\n", f.Text, f.CallID, f.Basis)
		case figures.MarkUnsourced:
			fmt.Printf("Check %s. Nothing in the chat has it.\n", f.Text)
		}
	}
	// Output:
	// 21,433.50 is old: Last 21433.50.
	// 21,462.25 is read: Last 21462.25.
	// 62.25 is computed: 21462.25 − 21400 = 62.25
	// 21,400 is given: Is 21400 still far?
	// Check 21,470.50. The result of call_2 says: POC 21440.00, VAH 21470.50.
	// Check 21,425. Nothing in the chat has it.
}
