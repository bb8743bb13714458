package main

import (
	"fmt"
	"io"
	"strings"
)

// A report prints tables as they are measured, and gathers the targets.
type report struct {
	out     io.Writer
	targets [][]string
}

func (r *report) table(title string, header []string, rows [][]string) {
	fmt.Fprintf(r.out, "### %s\n\n| %s |\n|%s\n", title, strings.Join(header, " | "), strings.Repeat(" --- |", len(header)))
	for _, row := range rows {
		fmt.Fprintf(r.out, "| %s |\n", strings.Join(row, " | "))
	}
	fmt.Fprintln(r.out)
}

func (r *report) atMost(measure string, got, limit float64) {
	r.target(measure, got, fmt.Sprint("at most ", limit), got <= limit)
}

func (r *report) atLeast(measure string, got, limit float64) {
	r.target(measure, got, fmt.Sprint("at least ", limit), got >= limit)
}

func (r *report) target(measure string, got float64, want string, met bool) {
	verdict := "**no**"
	if met {
		verdict = "yes"
	}
	r.targets = append(r.targets, []string{measure, decimal(got), want, verdict})
}

func (r *report) printTargets() {
	r.table("Targets", []string{"Measure", "Sen", "Target", "Met"}, r.targets)
}

func decimal(x float64) string { return fmt.Sprintf("%.2f", x) }
func whole(x float64) string   { return fmt.Sprintf("%.0f", x) }
func ms(c cost) string         { return decimal(c.seconds * 1e3) }
func mb(n float64) string      { return decimal(n / 1e6) }
