package fetch

import (
	"bytes"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/senzoukria/sen/tools/web/internal/feed"
	"github.com/senzoukria/sen/tools/web/internal/ics"
)

const pdfType = "application/pdf"

var errPDF = errors.New("the page is a PDF, which cannot be read")

// mediaTypeOf returns a Content-Type in lower case and without its parameters.
func mediaTypeOf(contentType string) string {
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	return strings.TrimSpace(mediaType)
}

// sniff returns the media type that the first bytes of a body suggest.
func sniff(data []byte) string {
	if bytes.HasPrefix(bytes.TrimLeft(data, "\uFEFF \t\r\n"), []byte("%PDF-")) {
		return pdfType
	}
	return mediaTypeOf(http.DetectContentType(data))
}

// withCharset adds to contentType the charset that the body's format prescribes,
// if the server named none. JSON and calendars are UTF-8, and so is XML unless
// its declaration names another. Servers rely on that, and leave it out.
func withCharset(contentType string, data []byte) string {
	if _, parameters, _ := mime.ParseMediaType(contentType); parameters["charset"] != "" {
		return contentType
	}
	mediaType := mediaTypeOf(contentType)
	if label := xmlEncoding(data); label != "" {
		return "text/plain; charset=" + label
	}
	if strings.Contains(mediaType, "json") || strings.HasSuffix(mediaType, "xml") || ics.Is(data) || feed.Is(data) {
		return "text/plain; charset=utf-8"
	}
	return contentType
}

// xmlEncoding returns the encoding that an XML declaration names, or "".
func xmlEncoding(data []byte) string {
	declaration, _, _ := bytes.Cut(bytes.TrimSpace(data[:min(len(data), 256)]), []byte("?>"))
	words := strings.FieldsFunc(strings.ToLower(string(declaration)), func(r rune) bool { return strings.ContainsRune("=\"' \t\r\n", r) })
	i := slices.Index(words, "encoding")
	switch {
	case i < 0 || i+1 == len(words) || words[0] != "<?xml":
		return ""
	case strings.HasPrefix(words[i+1], "utf-16"): // then it could not have been read as ASCII
		return "utf-8"
	}
	return words[i+1]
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
	case "json", "ndjson", "jsonl", "xml", "csv", "yaml", "javascript", "ics", "ical", "calendar", "rss", "atom":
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
