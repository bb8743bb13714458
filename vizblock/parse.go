package vizblock

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// written is a diagram as a model writes it: a [Block] with looser types.
type written struct {
	Type, Title, Caption looseText
	Bars                 []struct {
		Label                                looseText
		Open, High, Low, Close, Delta, Value *looseNumber
		CVD, Bid, Ask                        *looseNumber
	}
	Levels []struct {
		Label looseText
		Value *looseNumber
	}
	Range   *looseRange
	Steps   []looseStep
	Columns []looseText
	Rows    []struct {
		Label looseText
		Cells []looseText
	}
}

// parse reads and checks the text between a diagram's fences.
func parse(body string) (*Block, error) {
	if len(body) > maxBytes {
		return nil, fmt.Errorf("the diagram is larger than %d KiB", maxBytes>>10)
	}
	var w written
	if err := json.Unmarshal(mend(body), &w); err != nil {
		return nil, explain(err)
	}
	b := w.block()
	if err := b.check(); err != nil {
		return nil, err
	}
	return b, nil
}

// breaksOff reports whether body is JSON as far as it goes, and is not complete.
func breaksOff(body string) bool {
	data := mend(body)
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(struct{})))
	return ok && syntax.Offset >= int64(len(data))
}

// explain words a decoding error without the names of Go types.
func explain(err error) error {
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("the diagram is not valid JSON: %w", err)
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case mismatch.Field == "":
		return errors.New("the diagram is not a JSON object")
	}
	return fmt.Errorf("%s cannot hold a JSON %s", strings.ToLower(mismatch.Field), mismatch.Value)
}

// block keeps the fields that belong to w's type.
func (w *written) block() *Block {
	b := &Block{
		Type:    Type(strings.ToLower(strings.TrimSpace(string(w.Type)))),
		Title:   string(w.Title),
		Caption: string(w.Caption),
	}
	switch b.Type {
	case TypeChart:
		for _, bar := range w.Bars {
			b.Bars = append(b.Bars, Bar{
				Label: string(bar.Label),
				Open:  bar.Open.float(), High: bar.High.float(), Low: bar.Low.float(), Close: bar.Close.float(),
				Delta: bar.Delta.float(), CVD: bar.CVD.float(),
				Value: bar.Value.float(),
				Bid:   bar.Bid.float(), Ask: bar.Ask.float(),
			})
		}
		for _, level := range w.Levels {
			b.Levels = append(b.Levels, Level{string(level.Label), level.Value.float()})
		}
		b.Range = w.Range.ordered()
	case TypeSteps:
		for _, step := range w.Steps {
			b.Steps = append(b.Steps, Step{Title: string(step.Title), Text: string(step.Text)})
		}
	case TypeCompare:
		b.Columns = texts(w.Columns)
		for _, row := range w.Rows {
			b.Rows = append(b.Rows, Row{string(row.Label), texts(row.Cells)})
		}
	}
	return b
}

// looseText is a string, or a number or boolean as it was written.
type looseText string

func (t *looseText) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"', 'n':
		return json.Unmarshal(data, (*string)(t))
	case '{', '[':
		return fmt.Errorf("%.40q stands where text is needed", data)
	}
	*t = looseText(data)
	return nil
}

func texts(loose []looseText) []string {
	var out []string
	for _, t := range loose {
		out = append(out, string(t))
	}
	return out
}

// looseStep is a step, or only its title.
type looseStep struct{ Title, Text looseText }

func (s *looseStep) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return s.Title.UnmarshalJSON(data)
	}
	type fields looseStep
	return json.Unmarshal(data, (*fields)(s))
}

// looseRange is a range whose ends come in either order: as low and high, as
// from and to, or as a bare pair. It may also be the only one in a list.
type looseRange struct {
	Label               looseText
	Low, High, From, To *looseNumber
}

func (r *looseRange) UnmarshalJSON(data []byte) error {
	type fields looseRange
	if data[0] == '{' {
		return json.Unmarshal(data, (*fields)(r))
	}
	var list []fields
	if json.Unmarshal(data, &list) == nil && len(list) > 0 {
		if len(list) > 1 {
			return fmt.Errorf("a chart shades one range, and this one has %d", len(list))
		}
		*r = looseRange(list[0])
		return nil
	}
	var pair []*looseNumber
	if json.Unmarshal(data, &pair) != nil || len(pair) != 2 {
		return fmt.Errorf("the range needs a low and a high, and is %.40q", data)
	}
	r.Low, r.High = pair[0], pair[1]
	return nil
}

// ordered returns the range with its lower end first. A nil or empty one is none.
func (r *looseRange) ordered() *Range {
	if r == nil || *r == (looseRange{}) {
		return nil
	}
	low, high := cmp.Or(r.Low, r.From), cmp.Or(r.High, r.To)
	if low != nil && high != nil && *low > *high {
		low, high = high, low
	}
	return &Range{Label: string(r.Label), Low: low.float(), High: high.float()}
}

// looseNumber is a number, perhaps in quotes.
type looseNumber float64

func (n *looseNumber) UnmarshalJSON(data []byte) error {
	text := strings.Trim(string(data), `"`)
	v, ok := readNumber(text)
	if !ok {
		return fmt.Errorf("%.40q is not a plain number such as 21450.25", text)
	}
	*n = looseNumber(v)
	return nil
}

func (n *looseNumber) float() *float64 { return (*float64)(n) }

// readNumber reads a decimal number. It takes a comma only where that has one
// reading: "21,450" is a thousand times larger in English than in Spanish.
func readNumber(s string) (float64, bool) {
	s = strings.Replace(strings.TrimSpace(s), "−", "-", 1)
	if strings.Trim(s, "0123456789+-.,eE") != "" || strings.ContainsAny(s, "xX_") {
		return 0, false
	}
	if _, after, ok := strings.Cut(s, ","); ok {
		switch strings.IndexByte(after, '.') {
		case 3:
			s = strings.Replace(s, ",", "", 1)
		case -1:
			if len(after) != 3 {
				s = strings.Replace(s, ",", ".", 1)
			}
		}
	}
	v, err := strconv.ParseFloat(s, 64)
	return v, err == nil
}

// mend undoes the slips that keep a model's JSON from parsing: a comma before
// a closing bracket, a plus before a number, a // comment, and a raw line
// break or tab in a string.
func mend(body string) []byte {
	out := make([]byte, 0, len(body))
	last := -1 // where in out the last byte that is not white space stands
	inString := false
	follows := func(c byte) bool { return last >= 0 && out[last] == c }
	for i := 0; i < len(body); i++ {
		c := body[i]
		switch {
		case c == '\n' || c == '\r' || c == '\t' || c == ' ':
			out = append(out, ' ')
			continue
		case c == '"':
			inString = !inString
		case inString:
			if c == '\\' && i+1 < len(body) {
				out = append(out, c)
				i++
				c = body[i]
			}
		case strings.HasPrefix(body[i:], "//"):
			comment, _, _ := strings.Cut(body[i:], "\n")
			i += len(comment)
			continue
		case c == '+' && follows(':') && i+1 < len(body) && isDigit(body[i+1]):
			continue
		case (c == '}' || c == ']') && follows(','):
			out[last] = ' '
		}
		last = len(out)
		out = append(out, c)
	}
	return out
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
