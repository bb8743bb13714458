package app

import (
	"strings"
	"time"
	"unicode"
)

// mask shows the last four characters of an id, or none if that is all of it.
func mask(id string) string {
	runes := []rune(oneLine(id))
	if len(runes) <= 4 {
		return when(len(runes) > 0, "****")
	}
	return "****" + string(runes[len(runes)-4:])
}

// hide masks id where it stands in s, in any case. An id of under four bytes
// is not looked for, since it would match parts of prices and words.
func hide(s, id string) string {
	s, id = oneLine(s), oneLine(id)
	if len(id) < 4 {
		return s
	}
	var b strings.Builder
	for len(s) >= len(id) {
		if strings.EqualFold(s[:len(id)], id) {
			b.WriteString(mask(id))
			s = s[len(id):]
		} else {
			b.WriteByte(s[0])
			s = s[1:]
		}
	}
	return b.String() + s
}

// redact masks what may be an account id or a key in an error's text. A source
// that failed has not told us its ids, so this goes by their look.
func redact(message string) string {
	fields := strings.Fields(oneLine(message))
	for i, field := range fields {
		fields[i] = maskCodes(withoutCredentials(field))
	}
	return strings.Join(fields, " ")
}

// withoutCredentials drops the user and the query of a URL, which net/http
// puts in its errors.
func withoutCredentials(field string) string {
	scheme, rest, ok := strings.Cut(field, "://")
	if !ok {
		return field
	}
	rest, _, _ = strings.Cut(rest, "?")
	return scheme + "://" + rest[strings.LastIndex(rest, "@")+1:]
}

func maskCodes(s string) string {
	separates := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	}
	var b strings.Builder
	for token := range strings.FieldsFuncSeq(s, separates) {
		before, after, _ := strings.Cut(s, token)
		if isCode(token) {
			token = mask(token)
		}
		b.WriteString(before + token)
		s = after
	}
	return b.String() + s
}

// isCode reports whether token is longer than four characters, has four digits
// or more, and is neither a date nor a duration.
func isCode(token string) bool {
	n := 0
	for _, r := range token {
		if unicode.IsDigit(r) {
			n++
		}
	}
	if n < 4 || len(token) <= 4 {
		return false
	}
	date, _, _ := strings.Cut(token, "T")
	_, notDate := time.Parse(time.DateOnly, date)
	_, notDuration := time.ParseDuration(token)
	return notDate != nil && notDuration != nil
}
