package fetch

import (
	"bytes"
	"fmt"

	"golang.org/x/net/html/charset"
)

// toUTF8 decodes a body as the HTML standard says: by its byte order mark, else
// by contentType, else by its first kilobyte.
func toUTF8(data []byte, contentType string) ([]byte, error) {
	encoding, name, _ := charset.DetermineEncoding(data, contentType)
	text, err := encoding.NewDecoder().Bytes(data)
	if err != nil {
		return nil, fmt.Errorf("the page is not valid %s: %w", name, err)
	}
	return bytes.TrimPrefix(text, []byte("\uFEFF")), nil
}
