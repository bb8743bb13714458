// Package lang picks the trader's language among the three that Sen speaks.
package lang

import "strings"

// A Text is one phrase in each language.
type Text struct{ EN, ES, FR string }

// Of returns "en", "es" or "fr" for a tag such as "es", "es-MX" or
// "fr_CA.UTF-8". Any other language gets English.
func Of(tag string) string {
	if i := strings.IndexAny(tag, "-_."); i >= 0 {
		tag = tag[:i]
	}
	if tag = strings.ToLower(strings.TrimSpace(tag)); tag == "es" || tag == "fr" {
		return tag
	}
	return "en"
}

// In returns the phrase in the language that [Of] finds in tag.
func (t Text) In(tag string) string {
	switch Of(tag) {
	case "es":
		return t.ES
	case "fr":
		return t.FR
	}
	return t.EN
}
