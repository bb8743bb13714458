package fetch

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// toUTF8 decodes a body by its byte order mark, else its Content-Type, else
// what it declares itself, else as windows-1252. A body that is valid UTF-8
// outranks the last two, which are often wrong.
func toUTF8(data []byte, contentType string, isHTML bool) []byte {
	encoding, name, certain := charset.DetermineEncoding(data, contentType)
	if !certain {
		if declared, declaredName := charset.Lookup(declaredCharset(data, isHTML)); declared != nil {
			encoding, name = declared, declaredName
		}
		if name != "iso-2022-jp" && isUTF8(data) { // that one is all ASCII
			name = "utf-8"
		}
	}
	if name != "utf-8" {
		if decoded, err := encoding.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if utf8.Valid(data) {
		return data
	}
	return bytes.ToValidUTF8(data, []byte("\uFFFD"))
}

// isUTF8 is like utf8.Valid, and also accepts a body cut inside a character.
func isUTF8(data []byte) bool {
	if len(data) == maxBodyBytes {
		for last := len(data) - 1; last > len(data)-utf8.UTFMax; last-- {
			if utf8.RuneStart(data[last]) {
				return utf8.Valid(data[:last])
			}
		}
	}
	return utf8.Valid(data)
}

// declaredCharset returns the encoding that an XML declaration names, or a
// meta element that comes too late for package charset to see.
func declaredCharset(data []byte, isHTML bool) string {
	opening, key := "<meta", "charset="
	if bytes.HasPrefix(data, []byte("<?xml")) {
		opening, key = "<?xml", "encoding="
	} else if !isHTML {
		return ""
	}
	for tag := range bytes.SplitSeq(bytes.ToLower(data[:min(len(data), 16<<10)]), []byte(">")) {
		_, attributes, _ := bytes.Cut(tag, []byte(opening))
		if _, value, ok := bytes.Cut(attributes, []byte(key)); ok {
			value = bytes.TrimLeft(value, `"' `)
			if end := bytes.IndexAny(value, `"' ;/?`); end >= 0 {
				value = value[:end]
			}
			if !bytes.HasPrefix(value, []byte("utf-16")) { // it could not have been read as ASCII
				return string(value)
			}
		}
	}
	return ""
}
