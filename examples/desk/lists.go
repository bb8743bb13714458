package main

import (
	"regexp"
	"strconv"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Markdown takes "21470. VAH" for an item of a list, and counts on from there
// whatever the next line says. These parsers keep every number as written.

var (
	priceLine  = regexp.MustCompile(`^( *)\d{3,}[.)]`)
	itemNumber = regexp.MustCompile(`^\s*(\d+)[.)]`)
)

// lists leaves a line that starts with three digits or more as text.
type lists struct{ parser.BlockParser }

func (l lists) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); priceLine.Match(line) && parent.Kind() != ast.KindList {
		return nil, parser.NoChildren
	}
	return l.BlockParser.Open(parent, reader, pc)
}

func (l lists) Continue(list ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, _ := reader.PeekLine()
	item, _ := list.LastChild().(*ast.ListItem)
	if m := priceLine.FindSubmatch(line); m != nil && item != nil && len(m[1]) < item.Offset {
		return parser.Close
	}
	return l.BlockParser.Continue(list, reader, pc)
}

// items gives an item its own number, once a list stops counting in ones.
type items struct{ parser.BlockParser }

func (p items) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	written := itemNumber.FindSubmatch(line)
	item, state := p.BlockParser.Open(parent, reader, pc)
	list, _ := parent.(*ast.List)
	if item == nil || written == nil || list == nil || !list.HasChildren() {
		return item, state
	}
	_, offCount := list.LastChild().AttributeString("value")
	number := string(written[1])
	allOnes := list.Start == 1 && number == "1" // the usual way to let Markdown count
	if offCount || !allOnes && number != strconv.Itoa(list.Start+list.ChildCount()) {
		item.SetAttributeString("value", written[1])
	}
	return item, state
}
