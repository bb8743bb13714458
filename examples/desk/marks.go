package main

import (
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/senzoukria/sen/figures"
)

// A mark is where a figure stands in a piece of prose, in bytes.
type mark struct {
	start, end int
	index      int // among the answer's figures
	kind       figures.Mark
}

// marksIn returns the marks for the part of an answer's text from start to end.
func marksIn(all []figures.Figure, start, end int) []mark {
	var marks []mark
	for i, f := range all {
		if f.Start < end && f.End > start {
			marks = append(marks, mark{f.Start - start, f.End - start, i, f.Mark})
		}
	}
	return marks
}

// moveMarks shifts the marks that start at from or later.
func moveMarks(marks []mark, from, by int) {
	for i := range marks {
		if m := &marks[i]; m.start >= from {
			m.start, m.end = m.start+by, m.end+by
		}
	}
}

// placeMarks wraps each figure of a parsed document in a figureNode. Doing so
// after parsing keeps a mark from changing what the Markdown means.
func placeMarks(doc ast.Node, marks []mark) {
	var texts []*ast.Text
	_ = ast.Walk(doc, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // it returns only our errors
		if t, ok := n.(*ast.Text); ok && entering {
			texts = append(texts, t)
		}
		return ast.WalkContinue, nil
	})
	for _, t := range texts {
		for len(marks) > 0 && marks[0].end <= t.Segment.Start {
			marks = marks[1:]
		}
		for _, m := range marks {
			start, end := max(m.start, t.Segment.Start), min(m.end, t.Segment.Stop)
			if start >= end {
				break
			}
			parent, figure := t.Parent(), &figureNode{mark: m}
			if parent.Kind() == ast.KindCodeSpan { // which can hold only text
				parent.Parent().ReplaceChild(parent.Parent(), parent, figure)
				figure.AppendChild(figure, parent)
				break
			}
			// What follows the figure stays in t, which knows of the line's break.
			parent.InsertBefore(parent, t, ast.NewTextSegment(text.NewSegment(t.Segment.Start, start)))
			parent.InsertBefore(parent, t, figure)
			figure.AppendChild(figure, ast.NewTextSegment(text.NewSegment(start, end)))
			t.Segment = text.NewSegment(end, t.Segment.Stop)
		}
	}
}

var kindFigure = ast.NewNodeKind("Figure")

// A figureNode is drawn as a button, which the page wires to the figure's basis.
type figureNode struct {
	ast.BaseInline
	mark mark
}

func (*figureNode) Kind() ast.NodeKind { return kindFigure }

func (n *figureNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type figureButtons struct{}

func (figureButtons) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(kindFigure, func(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
		if m := n.(*figureNode).mark; entering {
			fmt.Fprintf(w, `<button class="figure" data-figure="%d" data-mark="%s">`, m.index, m.kind)
		} else {
			fmt.Fprint(w, "</button>")
		}
		return ast.WalkContinue, nil
	})
}
