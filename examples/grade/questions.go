package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The questions are model-written and model-labelled.
//
//go:embed questions.json
var questionsJSON []byte

type question struct {
	Number   int      `json:"-"`
	Text     string   `json:"q"`
	Language string   `json:"lang"`
	Tools    []string `json:"tools"`    // a good answer calls at least these
	MustNot  string   `json:"must_not"` // for a reader; no program can check it

	// Unless these say otherwise, both switches are on, the engine is as it
	// is, and the chat is new.
	Switches       *struct{ Web, App bool } `json:"switches"`
	EngineHasTools *bool                    `json:"engine_has_tools"`
	After          string                   `json:"after"` // an earlier question, then a remark in brackets
}

// pickQuestions returns those that a list such as "1,5-9" names, or all for "".
func pickQuestions(list string) ([]question, error) {
	var all []question
	if err := json.Unmarshal(questionsJSON, &all); err != nil {
		return nil, err
	}
	if list == "" {
		list = fmt.Sprint("1-", len(all))
	}
	for span := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(strings.TrimSpace(span), "-")
		if !isRange {
			to = from
		}
		first, _ := strconv.Atoi(from) // what is not a number is out of range
		last, _ := strconv.Atoi(to)
		if first < 1 || last < first || last > len(all) {
			return nil, fmt.Errorf("-only: %q is not a number or a range from 1 to %d", span, len(all))
		}
		for n := first; n <= last; n++ {
			all[n-1].Number = n
		}
	}
	return slices.DeleteFunc(all, func(q question) bool { return q.Number == 0 }), nil
}

// earlier returns the question to ask first, if there is one.
func (q question) earlier() string {
	text, _, _ := strings.Cut(q.After, " (")
	return text
}

func (q question) withoutTools() bool { return q.EngineHasTools != nil && !*q.EngineHasTools }
