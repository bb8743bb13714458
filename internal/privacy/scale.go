package privacy

import (
	"regexp"
	"strconv"
	"strings"
)

// scaled matches the short forms of a large number that package numeral leaves
// alone, since in an answer they are more often something else: 5.042e4,
// 50.42 grand, 50.42kUSD, 50k420 and 5万420.
var scaled = regexp.MustCompile(`(\d+(?:[.,]\d+)?) ?(?:e\+?(\d\d?)|(k|grand|lakh|crore|[万萬만])(\d*))`)

var exponents = map[string]string{"k": "3", "grand": "3", "万": "4", "萬": "4", "만": "4", "lakh": "5", "crore": "7"}

// writeOutScales returns the numbers that text has in those forms, written in
// full. It leaves out those with too few digits to give an amount away.
func writeOutScales(text string) string {
	var numbers []string
	for _, match := range scaled.FindAllStringSubmatch(strings.ToLower(text), -1) {
		front, exponent, back := strings.Replace(match[1], ",", ".", 1), match[2]+exponents[match[3]], match[4]
		value, err := strconv.ParseFloat(front+"e"+exponent, 64)
		if err != nil || len(strings.Replace(front, ".", "", 1)+back) < telling {
			continue
		}
		if rest, err := strconv.ParseFloat(back, 64); err == nil && !strings.Contains(front, ".") {
			value += rest
		}
		numbers = append(numbers, strconv.FormatFloat(value, 'f', -1, 64))
	}
	return strings.Join(numbers, "; ")
}
