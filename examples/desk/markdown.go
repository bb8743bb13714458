package main

import (
	"bytes"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	htmlrenderer "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdown has no parser for HTML, so tags stay text. It has no strikethrough
// either, which would cross out what stands between "~21400" and "~21450".
var markdown = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser(), parser.NewListParser(), parser.NewListItemParser())...),
		parser.WithBlockParsers(util.Prioritized(lists{parser.NewListParser()}, 300), util.Prioritized(items{parser.NewListItemParser()}, 400)),
		parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
		parser.WithInlineParsers(util.Prioritized(times{}, 0)),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)),
	goldmark.WithExtensions(
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.Linkify,
	),
	goldmark.WithRendererOptions(
		htmlrenderer.WithHardWraps(),
		renderer.WithNodeRenderers(util.Prioritized(links{}, 0), util.Prioritized(figureButtons{}, 0)),
	),
)

func without(parsers []util.PrioritizedValue, unwanted ...any) []util.PrioritizedValue {
	return slices.DeleteFunc(parsers, func(v util.PrioritizedValue) bool { return slices.Contains(unwanted, v.Value) })
}

// renderMarkdown returns HTML that runs nothing and loads nothing.
func renderMarkdown(source []byte, marks ...mark) string {
	doc := markdown.Parser().Parse(text.NewReader(source))
	placeMarks(doc, marks)
	var out strings.Builder
	if err := markdown.Renderer().Render(&out, source, doc); err != nil {
		return "<pre>" + html.EscapeString(string(source)) + "</pre>"
	}
	return out.String()
}

// times keeps a star between two numbers. As emphasis, 2*20*2 would read 2202.
type times struct{}

func (times) Trigger() []byte { return []byte{'*'} }

func (times) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	line = bytes.TrimPrefix(line[1:], []byte("."))
	if !strings.ContainsRune("0123456789)%", block.PrecendingCharacter()) ||
		len(line) == 0 || !strings.ContainsRune("0123456789($", rune(line[0])) {
		return nil
	}
	block.Advance(1)
	return ast.NewTextSegment(segment.WithStop(segment.Start + 1))
}

// links renders links to web pages, and other links as their text. An image
// becomes a link, since loading it could carry the trader's data away.
type links struct{}

func (links) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindLink, renderLink)
	r.Register(ast.KindImage, renderLink)
	r.Register(ast.KindAutoLink, renderLink)
}

func renderLink(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	var address, label []byte
	switch n := node.(type) {
	case *ast.Link:
		address = util.URLEscape(n.Destination, true)
	case *ast.Image:
		address = util.URLEscape(n.Destination, true)
	case *ast.AutoLink:
		address, label = n.URL(source), n.Label(source)
	}
	u, ok := webAddress(string(address))
	if ok && entering {
		fmt.Fprintf(w, `<a href="%[1]s" title="%[1]s" target="_blank" rel="noreferrer">`, html.EscapeString(u.String()))
	}
	if entering {
		fmt.Fprint(w, html.EscapeString(string(label)))
	}
	if ok && !entering {
		if label == nil { // the model chose the words, so show where they lead
			fmt.Fprintf(w, ` <span class="site">(%s)</span>`, html.EscapeString(u.Host))
		}
		fmt.Fprint(w, "</a>")
	}
	return ast.WalkContinue, nil
}

func webAddress(address string) (*url.URL, bool) {
	u, err := url.Parse(address)
	return u, err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && u.User == nil
}
