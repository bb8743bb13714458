package fetch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/senzoukria/sen/tools/web"
	"github.com/senzoukria/sen/tools/web/internal/extract"
)

// cutNote ends the text of a page that was not read to its end.
const cutNote = "\n\n[The page is too large and was cut here: the limit is 5 MiB, or less for very dense markup.]"

var errPDF = errors.New("the page is a PDF, which cannot be read")

// Extract returns the title and the whole readable text of a body, which is
// already decompressed. It leaves URL empty, and is safe for concurrent use.
// contentType is the header's value; if it is empty, the first bytes decide.
//
// HTML loses its menus and other furniture. Headings, lists and tables are
// written as in Markdown, and a cell that spans columns or rows stands in each
// of them. Plain text, JSON, CSV and XML pass as they are. All come out in
// UTF-8, whatever their charset.
//
// Extract reads at most 5 MiB; the text of a longer body ends with a note that
// it was cut. A PDF, any other binary and a page with no text, such as one
// that only scripts can draw, are errors.
func Extract(body io.Reader, contentType string) (web.Page, error) {
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	mediaType = strings.TrimSpace(mediaType)
	unknown := saysNothing(mediaType)
	if !unknown && !isText(mediaType) {
		return web.Page{}, notText(mediaType)
	}
	data, err := io.ReadAll(io.LimitReader(body, maxBodyBytes+1))
	if err != nil {
		return web.Page{}, fmt.Errorf("the page broke off: %w", err)
	}
	cut := len(data) > maxBodyBytes
	data = data[:min(len(data), maxBodyBytes)]

	sniffed, _, _ := strings.Cut(http.DetectContentType(data), ";")
	if unknown {
		mediaType = sniffed
	}
	isHTML := mediaType == "text/html" || mediaType == "application/xhtml+xml"
	data = toUTF8(data, contentType, isHTML)
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("%PDF-")) {
		return web.Page{}, errPDF
	}
	if isBinary(data, sniffed) {
		return web.Page{}, notText(sniffed)
	}

	var page web.Page
	if isHTML {
		read := extract.HTML(data)
		page.Title, page.Text, cut = read.Title, read.Text, cut || read.Cut
	} else {
		page.Text = string(data)
	}
	switch {
	case strings.TrimSpace(page.Text) != "":
	case cut:
		return web.Page{}, errors.New("the page is too large, and has no readable text within the limit of 5 MiB")
	case isHTML && (bytes.Contains(data, []byte("<script")) || bytes.Contains(data, []byte("<SCRIPT"))):
		return web.Page{}, errors.New("the page has no readable text: it needs JavaScript, and scripts are not run")
	default:
		return web.Page{}, errors.New("the page has no readable text")
	}
	if cut {
		page.Text += cutNote
	}
	return page, nil
}

// saysNothing reports whether servers send mediaType for text and binaries
// alike. Many call a CSV file a spreadsheet, or only a download.
func saysNothing(mediaType string) bool {
	return mediaType == "" || mediaType == "application/vnd.ms-excel" ||
		strings.HasSuffix(mediaType, "/octet-stream") || strings.HasSuffix(mediaType, "download")
}

func isText(mediaType string) bool {
	kind, subtype, _ := strings.Cut(mediaType, "/")
	switch subtype[strings.LastIndexAny(subtype, "+-")+1:] { // json, ld+json and x-ndjson alike
	case "json", "ndjson", "jsonl", "xml", "csv", "yaml", "javascript":
		return kind == "application" || kind == "text"
	}
	return kind == "text"
}

func notText(mediaType string) error {
	if strings.HasSuffix(mediaType, "pdf") {
		return errPDF
	}
	if isText(mediaType) || mediaType == "application/octet-stream" {
		return errors.New("the page is binary, not text")
	}
	return fmt.Errorf("the page is binary (%.60q), not text", mediaType)
}

// isBinary reports whether text starts with more control bytes than the odd
// stray one; random bytes have one in ten. A known signature is not proof by
// itself, since a list of shares that starts with BMW has a bitmap's.
func isBinary(text []byte, sniffed string) bool {
	start := text[:min(len(text), 1024)]
	controls := 0
	for _, b := range start {
		if b < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1b", rune(b)) {
			controls++
		}
	}
	hasSignature := !isText(sniffed) && sniffed != "application/octet-stream"
	return hasSignature && controls > 0 || controls > 1 && controls*50 > len(start)
}
