// Package lang picks the trader's language among the three that Sen speaks.
package lang

import "strings"

// A Text is one phrase in each language.
type Text struct{ EN, ES, FR string }

// In returns the phrase for a tag such as "es", "es-MX" or "fr_CA.UTF-8".
// Any other language gets English.
func (t Text) In(tag string) string {
	if i := strings.IndexAny(tag, "-_."); i >= 0 {
		tag = tag[:i]
	}
	switch strings.ToLower(strings.TrimSpace(tag)) {
	case "es":
		return t.ES
	case "fr":
		return t.FR
	}
	return t.EN
}
