// Package contract reads the names of futures contracts.
package contract

import (
	"slices"
	"strings"
)

// A Symbol is a contract's name taken apart, in capitals.
type Symbol struct {
	Root  string // "MNQ"
	Month string // its code and the year's last digit, "Z6"; empty if the name has none
}

// Parse reads a symbol as platforms write it: MNQZ6, /MNQZ26, CME:MNQZ2026,
// MNQZ6.CME, MNQ1! or just MNQ.
func Parse(s string) Symbol {
	s = strings.ToUpper(s)
	s = strings.TrimLeft(s[strings.LastIndex(s, ":")+1:], " /@")
	if end := strings.IndexAny(s, " ."); end >= 0 {
		s = s[:end]
	}
	if continuous, ok := strings.CutSuffix(s, "!"); ok {
		return Symbol{Root: strings.TrimRight(continuous, digits)}
	}
	letters := strings.TrimRight(s, digits)
	month := len(letters) - 1
	if letters == s || month < 1 || !strings.Contains(monthCodes, letters[month:]) {
		return Symbol{Root: s}
	}
	return Symbol{Root: letters[:month], Month: letters[month:] + s[len(s)-1:]}
}

const (
	digits     = "0123456789"
	monthCodes = "FGHJKMNQUVXZ"
)

// MayBe reports whether s and other can name one contract: they have the same
// root, and no two months that differ.
func (s Symbol) MayBe(other Symbol) bool {
	return s.Root == other.Root && (s.Month == other.Month || s.Month == "" || other.Month == "")
}

// A Market is what a full contract and its micro both trade.
type Market struct {
	Roots []string // in capitals
	Names []string // in English, Spanish and French, without capitals or accents
}

var markets = []Market{
	{[]string{"NQ", "MNQ"}, []string{"nasdaq"}},
	{[]string{"ES", "MES"}, []string{"s&p", "sp500"}},
	{[]string{"CL", "MCL"}, []string{"oil", "crude", "wti", "petroleo", "crudo", "petrole"}},
	{[]string{"GC", "MGC"}, []string{"gold", "oro"}},
}

// MarketOf returns the market that a symbol or a name such as "gold" stands
// for, or nil if it is not one of the few known here.
func MarketOf(word string) *Market {
	root, name := Parse(word).Root, strings.ToLower(word)
	for i := range markets {
		if m := &markets[i]; slices.Contains(m.Roots, root) || slices.Contains(m.Names, name) {
			return m
		}
	}
	return nil
}

// SameMarket reports whether two symbols or names stand for one known market,
// as NQ, MNQZ6 and Nasdaq do.
func SameMarket(a, b string) bool {
	m := MarketOf(a)
	return m != nil && m == MarketOf(b)
}
