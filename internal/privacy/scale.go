package privacy

import (
	"strconv"
	"strings"
)

const digitChars = "0123456789"

// scales are the short forms of a large number that package numeral leaves
// alone, since in an answer they are more often something else: 5.042e4,
// 50.42 grand, 50.42kUSD, 50k420 and 5万420. After an e, the exponent follows.
var scales = []struct{ word, exponent string }{
	{"e+", ""}, {"e", ""}, {"k", "3"}, {"grand", "3"}, {"万", "4"}, {"萬", "4"}, {"만", "4"}, {"lakh", "5"}, {"crore", "7"},
}

// writeOutScales returns the numbers that text has in those forms, written in
// full. It leaves out those with too few digits to give an amount away.
func writeOutScales(text string) string {
	var numbers []string
	for text = strings.ToLower(text); strings.ContainsAny(text, digitChars); {
		front, rest := cutDigits(text[strings.IndexAny(text, digitChars):])
		text = rest
		if strings.IndexAny(rest, ".,") == 0 {
			var decimals string
			if decimals, rest = cutDigits(rest[1:]); decimals == "" {
				continue
			}
			front += "." + decimals
		}
		for _, scale := range scales {
			if after, ok := strings.CutPrefix(strings.TrimPrefix(rest, " "), scale.word); ok {
				var back string
				back, text = cutDigits(after)
				if number, ok := writeOut(front, scale.exponent, back); ok {
					numbers = append(numbers, number)
				}
				break
			}
		}
	}
	return strings.Join(numbers, "; ")
}

// writeOut joins the digits in front of a scale's word to those at its back.
func writeOut(front, exponent, back string) (number string, ok bool) {
	if exponent == "" {
		exponent, back = back, ""
	}
	value, err := strconv.ParseFloat(front+"e"+exponent, 64)
	if err != nil || len(exponent) > 2 || len(strings.Replace(front, ".", "", 1)+back) < telling {
		return "", false
	}
	if rest, err := strconv.ParseFloat(back, 64); err == nil && !strings.Contains(front, ".") {
		value += rest
	}
	return strconv.FormatFloat(value, 'f', -1, 64), true
}

func cutDigits(s string) (digits, rest string) {
	rest = strings.TrimLeft(s, digitChars)
	return s[:len(s)-len(rest)], rest
}
