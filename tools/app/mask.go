package app

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// How many of an id's last characters are shown: usually, and at most.
const (
	usualEnding   = 4
	longestEnding = 6
)

// A masker keeps account ids out of a result. The zero value knows no id, and
// masks only what looks like one.
type masker struct {
	ids    []string
	labels []string // what stands for each id; no two are alike
}

func idsOf(accounts []Account) []string {
	ids := make([]string, len(accounts))
	for i, a := range accounts {
		ids[i] = a.ID
	}
	return ids
}

// newMasker labels each id with its shortest ending that no other has. Where
// that would be long, or over half of the id, ids are numbered instead. The order
// is alphabetical, so that a label does not change with the account in use.
func newMasker(ids []string) masker {
	m := masker{ids: make([]string, len(ids)), labels: make([]string, len(ids))}
	sharing := make(map[string]int)
	for i, id := range ids {
		m.ids[i] = oneLine(id)
		for _, label := range possibleLabels(m.ids[i], longestEnding) {
			sharing[strings.ToLower(label)]++
		}
	}
	numbered := make(map[string]int)
	for _, i := range sortedIndexes(len(ids), func(i, j int) int { return strings.Compare(m.ids[i], m.ids[j]) }) {
		labels := possibleLabels(m.ids[i], min(longestEnding, utf8.RuneCountInString(m.ids[i])/2))
		if n := slices.IndexFunc(labels, func(l string) bool { return sharing[strings.ToLower(l)] == 1 }); n >= 0 {
			m.labels[i] = labels[n]
			continue
		}
		shared := strings.ToLower(labels[0])
		numbered[shared]++
		m.labels[i] = labels[0] + "#" + strconv.Itoa(numbered[shared])
	}
	return m
}

// possibleLabels starts with the usual label. The others show more of the id, up
// to most characters.
func possibleLabels(id string, most int) []string {
	labels := []string{mask(id)}
	runes := []rune(id)
	for n := usualEnding + 1; n <= min(most, len(runes)); n++ {
		labels = append(labels, "****"+string(runes[len(runes)-n:]))
	}
	return labels
}

// mask shows the last four characters of an id, or none if that is all of it.
func mask(id string) string {
	runes := []rune(id)
	switch {
	case len(runes) == 0:
		return "(id unknown)"
	case len(runes) <= usualEnding:
		return "****"
	}
	return "****" + string(runes[len(runes)-usualEnding:])
}

// learn adds an id, unless it is known already, and returns its label.
func (m *masker) learn(id string) string {
	if id = oneLine(id); id == "" {
		return mask(id)
	}
	if i := slices.IndexFunc(m.ids, func(known string) bool { return strings.EqualFold(known, id) }); i >= 0 {
		return m.labels[i]
	}
	*m = newMasker(append(m.ids, id))
	return m.labels[len(m.labels)-1]
}

// hide masks the known ids in s, in any case, and whatever else looks like one.
func (m masker) hide(s string) string {
	var b strings.Builder
	for at := 0; at < len(s); {
		if i := m.idAt(s, at); i >= 0 {
			b.WriteString(m.labels[i])
			at += len(m.ids[i])
		} else {
			b.WriteByte(s[at])
			at++
		}
	}
	return maskTokens(b.String(), func(token, before string) bool { return looksLikeID(token, before) || m.overlapsID(token) })
}

// unmistakable is the length from which an id is no part of a price or a word.
const unmistakable = 8

// overlapsID reports whether token holds a known id, or is a part of one with
// more digits than a price has.
func (m masker) overlapsID(token string) bool {
	if digitsIn(token) < 6 && len(token) <= unmistakable {
		return false
	}
	token = strings.ToLower(token)
	return slices.ContainsFunc(m.ids, func(id string) bool {
		id = strings.ToLower(id)
		return len(id) >= unmistakable && strings.Contains(token, id) || digitsIn(token) >= 6 && strings.Contains(id, token)
	})
}

func digitsIn(s string) (n int) {
	for _, r := range s {
		if unicode.IsDigit(r) {
			n++
		}
	}
	return n
}

// idAt returns the index of the longest id that starts at s[at], or -1.
//
// A short id could be a part of a price or a word, so it must stand alone, and
// one of under four bytes is not looked for at all. With a digit after it, any
// id is the start of another.
func (m masker) idAt(s string, at int) int {
	found := -1
	for i, id := range m.ids {
		end := at + len(id)
		if len(id) < 4 || end > len(s) || !strings.EqualFold(s[at:end], id) {
			continue
		}
		before, _ := utf8.DecodeLastRuneInString(s[:at])
		after, _ := utf8.DecodeRuneInString(s[end:])
		alone := !alphanumeric(before) && !alphanumeric(after)
		if (alone || len(id) >= unmistakable && !unicode.IsDigit(after)) && (found < 0 || len(id) > len(m.ids[found])) {
			found = i
		}
	}
	return found
}

func alphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// maskTokens masks each run of letters, digits, - and _ that secret picks,
// given the text before it. A label is not masked again.
func maskTokens(s string, secret func(token, before string) bool) string {
	var b strings.Builder
	for token := range strings.FieldsFuncSeq(s, func(r rune) bool { return !alphanumeric(r) && r != '-' && r != '_' }) {
		before, after, _ := strings.Cut(s, token)
		if !strings.HasSuffix(before, "****") && secret(token, before) {
			token = mask(token)
		}
		b.WriteString(before + token)
		s = after
	}
	return b.String() + s
}

// looksLikeID catches the id of an account that was closed, or that could not
// be read: a word that starts with a letter and has six digits in a row, other
// than a date. Part of a web address is left alone.
func looksLikeID(token, before string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	if !unicode.IsLetter(first) || strings.HasSuffix(before, "/") {
		return false
	}
	for number := range strings.FieldsFuncSeq(token, func(r rune) bool { return !unicode.IsDigit(r) }) {
		if len(number) < 6 {
			continue
		}
		if _, notDate := time.Parse("20060102", number); notDate != nil || !strings.HasPrefix(number, "20") {
			return true
		}
	}
	return false
}

// redact masks what may be an account id or a key in an error's text. It masks
// more than hide does, since an error has no prices to spoil.
func redact(message string) string {
	fields := strings.Fields(message)
	for i, field := range fields {
		fields[i] = maskTokens(withoutCredentials(field), looksLikeCode)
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

// looksLikeCode reports whether token is longer than four characters, has four
// digits or more, and is neither a date nor a duration.
func looksLikeCode(token, _ string) bool {
	if digitsIn(token) < 4 || len(token) <= 4 {
		return false
	}
	date, _, _ := strings.Cut(token, "T")
	_, notDate := time.Parse(time.DateOnly, date)
	_, notDuration := time.ParseDuration(token)
	return notDate != nil && notDuration != nil
}
