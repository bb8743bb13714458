package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/senzoukria/sen/examples/internal/plain"
	"github.com/senzoukria/sen/vizblock"
)

const eraseLine, up = "\r\x1b[K", "\x1b[A"

// A view shows one answer while it streams.
type view struct {
	system
	language string
	diagrams vizblock.Stream
	parts    []part
	page     page
	printed  int // bytes of the page
}

// A part is prose, a diagram, or a remark by this program.
type part struct {
	vizblock.Segment
	remark string
}

func newView(sys system, language string) *view {
	return &view{system: sys, language: language, page: page{wrap: sys.onTerminal}}
}

func (v *view) add(text string) {
	for _, segment := range v.diagrams.Append(text) {
		v.segment(segment)
	}
}

func (v *view) segment(segment vizblock.Segment) {
	note := segment.Note(v.language)
	if segment.Cut {
		segment.Text = ""
	}
	v.show(part{Segment: segment})
	if note != "" {
		v.remark(note)
	}
}

func (v *view) remark(text string) { v.show(part{remark: "· " + plain.Line(text, 500)}) }

// end shows what was held back, except for half a diagram.
func (v *view) end() {
	for _, segment := range v.diagrams.End() {
		v.segment(segment)
	}
	v.page.endLine()
	v.print()
}

func (v *view) show(p part) {
	v.parts = append(v.parts, p)
	v.draw(p)
	v.print()
	if p.remark != "" && !v.onTerminal {
		fmt.Fprintln(v.stderr, p.remark)
	}
}

func (v *view) draw(p part) {
	switch {
	case p.Block != nil:
		v.page.lines(p.Block.Text(v.language))
	case p.remark == "":
		v.page.prose(plain.Text(p.Text))
	case v.onTerminal:
		v.page.endLine()
		v.page.prose(p.remark + "\n")
	}
}

func (v *view) print() {
	fmt.Fprint(v.stdout, v.page.String()[v.printed:])
	v.printed = v.page.Len()
}

// retract takes back the end of the answer. A terminal erases it, and a pipe,
// which cannot, is told how much to disregard.
func (v *view) retract(text string) {
	words := v.drop(v.diagrams.Retract(text))
	if !v.onTerminal {
		if words > 0 {
			v.page.lines(fmt.Sprintf("[withdrawn: the last %d word(s) above]\n", words))
			v.print()
		}
		return
	}

	old := v.page.String()
	v.page = page{wrap: true}
	for _, p := range v.parts {
		v.draw(p)
	}
	v.printed = 0
	for line := range strings.Lines(old) {
		if !strings.HasSuffix(line, "\n") || !strings.HasPrefix(v.page.String()[v.printed:], line) {
			break
		}
		v.printed += len(line)
	}
	fmt.Fprint(v.stdout, eraseLine+strings.Repeat(up+eraseLine, strings.Count(old[v.printed:], "\n")))
	v.print()
}

// drop takes n bytes off the answer's parts, and returns how many words of the
// screen they made.
func (v *view) drop(n int) int {
	var dropped []string
	for i := len(v.parts) - 1; n > 0 && i >= 0; i-- {
		p := &v.parts[i]
		keep := max(len(p.Text)-n, 0)
		n -= len(p.Text) - keep
		if p.Block != nil {
			dropped = append(dropped, p.Block.Text(v.language))
		} else {
			dropped = append(dropped, p.Text[keep:])
		}
		p.Text, p.Block = p.Text[:keep], nil
	}
	slices.Reverse(dropped)
	return len(strings.Fields(strings.Join(dropped, "")))
}
