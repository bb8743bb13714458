package tools_test

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/senzoukria/sen/tools"
)

func ExampleNew() {
	type query struct {
		Symbol    string `json:"symbol" jsonschema:"required,enum=MNQ,enum=ES"`
		Contracts int    `json:"contracts" jsonschema:"required"`
	}
	tickValue := map[string]float64{"MNQ": 0.50, "ES": 12.50}
	tool := tools.New(tools.Spec{Name: "tick_value", Description: "What one tick is worth."},
		func(_ context.Context, _ tools.Call, q query) (tools.Result, error) {
			usd := tickValue[q.Symbol] * float64(q.Contracts)
			return tools.Result{Text: fmt.Sprintf("One tick on %d %s is %.2f USD.", q.Contracts, q.Symbol, usd)}, nil
		})

	for _, input := range []string{`{"symbol":"MNQ","contracts":"3"}`, `{"symbol":"MNQ","contracts":"a few"}`} {
		result, err := tool.Run(context.Background(), tools.Call{Input: json.RawMessage(input)})
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(result.Text)
	}
	// Output:
	// One tick on 3 MNQ is 1.50 USD.
	// bad input: "contracts" must be of type integer, got "a few"
}
