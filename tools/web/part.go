package web

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/senzoukria/sen/internal/plain"
)

// writePart writes as much of text as fits, and then says how much is left. It
// starts at the character at offset, or at the first passage from there on that
// has the words of find.
func writePart(out *strings.Builder, text string, offset int, find string) {
	total := utf8.RuneCountInString(text)
	switch {
	case offset >= total:
		fmt.Fprintf(out, "Offset %d is past the end of the page, which has %d characters.", offset, total)
		return
	case offset < 0:
		out.WriteString("The offset was negative, so 0 was used.\n")
		offset = 0
	}
	start := 0 // in bytes
	for range offset {
		_, size := utf8.DecodeRuneInString(text[start:])
		start += size
	}
	if strings.TrimSpace(find) != "" {
		start = seek(out, text, start, find)
		offset = utf8.RuneCountInString(text[:start])
	}
	part := firstPart(text[start:], maxResult-out.Len())
	end := offset + utf8.RuneCountInString(part)

	if offset == 0 {
		out.WriteString("Text:\n")
	} else {
		fmt.Fprintf(out, "Text from offset %d:\n", offset)
	}
	out.WriteString(quote(strings.Trim(part, "\n")))
	if end == total {
		out.WriteString("End of the page.")
		return
	}
	fmt.Fprintf(out, "Truncated: %d more characters are left. To read on, call %s with offset %d.", total-end, FetchTool, end)
}

// seek returns where to start reading so as to meet the words of find, and
// writes how the search went. It never repeats the words, which are the model's.
func seek(out *strings.Builder, text string, from int, find string) int {
	at, ok := findPassage(text[from:], find)
	switch {
	case !ok && from == 0:
		out.WriteString("No passage has all the words to find, so the text starts at the top.\n")
		return from
	case !ok:
		out.WriteString("No passage from that offset on has all the words to find, so the text starts there.\n")
		return from
	}
	at += from
	out.WriteString("The text starts at the first passage with the words to find.\n")
	if above := headings(text, at); len(above) > 0 {
		out.WriteString("Further up stand its heading or the first rows of its table:\n")
		for _, line := range above {
			out.WriteString(quote(plain.Line(line, maxSnippet)))
		}
	}
	return at
}

// firstPart returns a start of text that has at most MaxPageChars characters
// and takes at most room bytes once quoted. Unless that would lose half of it,
// the part ends with a paragraph, or else a line, or else a word.
func firstPart(text string, room int) string {
	chars := 0
	for i, r := range text {
		chars++
		room -= utf8.RuneLen(r)
		if r == '\n' {
			room -= len(quoteMark)
		}
		if chars <= MaxPageChars && room >= 0 {
			continue
		}
		for _, gap := range []string{"\n\n", "\n", " "} {
			if at := strings.LastIndex(text[:i], gap); at > i/2 {
				return text[:at+len(gap)]
			}
		}
		return text[:i]
	}
	return text
}
