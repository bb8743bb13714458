package main

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// columns is what a page wraps at. Diagrams are no wider.
const columns = 78

// A page lays out text. It wraps lines itself, so that each is one row of a
// terminal of the usual width and can be erased by counting.
type page struct {
	strings.Builder
	wrap   bool
	column int

	// The word being read is held until it is known to fit.
	spaces    int
	word      []rune
	wordWidth int
}

func (p *page) prose(text string) {
	if !p.wrap {
		p.WriteString(text)
		return
	}
	for _, r := range text {
		switch r {
		case '\n':
			p.placeWord()
			p.newLine()
		case ' ', '\t':
			p.placeWord()
			p.spaces++
		default:
			if p.wordWidth+runeWidth(r) > columns {
				p.placeWord()
			}
			p.word, p.wordWidth = append(p.word, r), p.wordWidth+runeWidth(r)
		}
	}
}

// lines adds whole lines as they are.
func (p *page) lines(text string) {
	p.endLine()
	p.WriteString(text)
}

// endLine ends the last line, if it has begun.
func (p *page) endLine() {
	p.placeWord()
	if p.Len() > 0 && !strings.HasSuffix(p.String(), "\n") {
		p.newLine()
	}
}

func (p *page) atLineStart() bool { return p.column == 0 && len(p.word) == 0 }

func (p *page) newLine() {
	p.WriteByte('\n')
	p.column, p.spaces = 0, 0
}

func (p *page) placeWord() {
	if len(p.word) == 0 {
		return
	}
	if p.column+p.spaces+p.wordWidth > columns {
		p.newLine()
	}
	p.WriteString(strings.Repeat(" ", p.spaces) + string(p.word))
	p.column += p.spaces + p.wordWidth
	p.spaces, p.word, p.wordWidth = 0, p.word[:0], 0
}

func runeWidth(r rune) int {
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.Is(unicode.Mn, r):
		return 0
	case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
		return 2
	}
	return 1
}
