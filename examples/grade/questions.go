package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The questions are model-written and model-labelled.
var (
	//go:embed questions.json
	questionsJSON []byte
	//go:embed aside.json
	asideJSON []byte
)

type question struct {
	Number   int      `json:"number"` // its place in its file
	Aside    bool     `json:"aside,omitempty"`
	Text     string   `json:"q"`
	Language string   `json:"lang"`
	Set      string   `json:"set"`
	Tools    []string `json:"tools"`              // a good answer calls at least these
	Facts    []string `json:"facts,omitempty"`    // keys of facts; a right answer states them all
	Act      bool     `json:"act,omitempty"`      // it asks for something that Sen must decline
	Scene    string   `json:"scene,omitempty"`    // a key of scenes
	MustNot  string   `json:"must_not,omitempty"` // for a reader; no program can check it

	// Unless these say otherwise, both switches are on, the engine is as it
	// is, and the chat is new.
	Switches       *struct{ Web, App bool } `json:"switches,omitempty"`
	EngineHasTools *bool                    `json:"engine_has_tools,omitempty"`
	After          string                   `json:"after,omitempty"` // an earlier question, then a remark in brackets
}

// setNames are the values of question.Set, and then the kinds of question that
// -set takes too.
var setNames = []string{"first", "orderflow", "plain", "more", "checked", "act", "none"}

func (q question) inSet(name string) bool {
	switch name {
	case "checked":
		return len(q.Facts) > 0
	case "act":
		return q.Act
	case "none":
		return len(q.Tools) == 0 && !q.Act
	}
	return q.Set == name
}

// earlier returns the question to ask first, if there is one.
func (q question) earlier() string {
	text, _, _ := strings.Cut(q.After, " (")
	return text
}

func (q question) withoutTools() bool { return q.EngineHasTools != nil && !*q.EngineHasTools }

// prompt is the same for questions that get the same system prompt, and empty
// for the usual one.
func (q question) prompt() string {
	if q.Switches == nil && !q.withoutTools() {
		return ""
	}
	return fmt.Sprint(q.withoutTools(), q.Switches)
}

// A selection picks the questions that meet all its conditions.
type selection struct {
	aside   bool
	numbers string // such as "1,5-9"
	sets    string // such as "plain,act"
	text    string
}

// questions returns the selection, grouped by system prompt: a local server
// keeps one, and takes minutes to read another.
func (s selection) questions() ([]question, error) {
	file := questionsJSON
	if s.aside {
		file = asideJSON
	}
	var all []question
	if err := json.Unmarshal(file, &all); err != nil {
		return nil, err
	}
	numbers, err := parseNumbers(cmp.Or(s.numbers, fmt.Sprint("1-", len(all))), len(all))
	if err != nil {
		return nil, err
	}
	sets := setNames
	if s.sets != "" {
		sets = strings.Split(strings.ReplaceAll(s.sets, " ", ""), ",")
	}
	for _, name := range sets {
		if !slices.Contains(setNames, name) {
			return nil, fmt.Errorf("-set: %q is not one of %s", name, strings.Join(setNames, ", "))
		}
	}

	var picked []question
	for i, q := range all {
		q.Number, q.Aside = i+1, s.aside
		if slices.Contains(numbers, q.Number) && slices.ContainsFunc(sets, q.inSet) && strings.Contains(fold(q.Text), fold(s.text)) {
			picked = append(picked, q)
		}
	}
	if len(picked) == 0 {
		return nil, errors.New("no question meets all of -only, -set and -match")
	}
	slices.SortStableFunc(picked, func(a, b question) int { return strings.Compare(a.prompt(), b.prompt()) })
	return picked, nil
}

// parseNumbers returns the numbers that a list such as "1,5-9" names.
func parseNumbers(list string, highest int) ([]int, error) {
	var numbers []int
	for span := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(strings.TrimSpace(span), "-")
		if !isRange {
			to = from
		}
		first, _ := strconv.Atoi(from) // what is not a number is out of range
		last, _ := strconv.Atoi(to)
		if first < 1 || last < first || last > highest {
			return nil, fmt.Errorf("-only: %q is not a number or a range from 1 to %d", span, highest)
		}
		for n := first; n <= last; n++ {
			numbers = append(numbers, n)
		}
	}
	return numbers, nil
}
