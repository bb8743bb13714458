package vizblock

import (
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
	}
	Levels []struct {
		Label looseText
		Value *looseNumber
	}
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
			b.Bars = append(b.Bars, Bar{string(bar.Label), bar.Open.float(), bar.High.float(),
				bar.Low.float(), bar.Close.float(), bar.Delta.float(), bar.Value.float()})
		}
		for _, level := range w.Levels {
			b.Levels = append(b.Levels, Level{string(level.Label), level.Value.float()})
		}
	case TypeSteps:
		for _, step := range w.Steps {
			b.Steps = append(b.Steps, Step{string(step.Title), string(step.Text)})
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
