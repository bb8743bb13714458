package schema

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// splitTag splits a tag at the commas that have no backslash before them.
func splitTag(tag string) []string {
	var parts []string
	for part := range strings.SplitSeq(tag, ",") {
		if last := len(parts) - 1; last >= 0 && strings.HasSuffix(parts[last], `\`) {
			parts[last] = strings.TrimSuffix(parts[last], `\`) + "," + part
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

// eachKeyword visits the keyword=value parts of a tag.
func eachKeyword(tag string, visit func(keyword, value string)) {
	for _, part := range splitTag(tag) {
		if keyword, value, ok := strings.Cut(part, "="); ok {
			visit(keyword, value)
		}
	}
}

// readTags applies a field's tags to its schema. The type is settled first,
// since it decides what the other keywords mean. Those that do not suit it are
// skipped.
func (s *Schema) readTags(tag reflect.StructTag) {
	s.Description = tag.Get("jsonschema_description")
	eachKeyword(tag.Get("jsonschema"), s.generalKeyword)
	quoted := slices.Contains(strings.Split(tag.Get("json"), ",")[1:], "string")
	if quoted && (s.numeric() || s.Type == "boolean") {
		s.Type = "string"
	}
	if s.Type == "array" {
		eachKeyword(tag.Get("jsonschema"), s.arrayKeyword)
	} else {
		eachKeyword(tag.Get("jsonschema"), s.scalarKeyword)
	}
	s.readExtras(tag.Get("jsonschema_extras"))
}

func (s *Schema) numeric() bool { return s.Type == "integer" || s.Type == "number" }

func (s *Schema) generalKeyword(keyword, value string) {
	switch keyword {
	case "title":
		s.Title = value
	case "description":
		s.Description = value
	case "type":
		s.Type = value
	case "anchor":
		s.set("$anchor", value)
	case "oneof_type", "anyof_type":
		s.Type = ""
		for name := range strings.SplitSeq(value, ";") {
			s.addChoice(keyword, &Schema{Type: name})
		}
	case "oneof_ref", "anyof_ref":
		for ref := range strings.SplitSeq(value, ";") {
			cmp.Or(s.Items, s).addChoice(keyword, &Schema{other: map[string]any{"$ref": ref}})
		}
	}
}

func (s *Schema) addChoice(keyword string, choice *Schema) {
	if strings.HasPrefix(keyword, "oneof") {
		s.OneOf = append(s.OneOf, choice)
	} else {
		s.AnyOf = append(s.AnyOf, choice)
	}
}

func (s *Schema) arrayKeyword(keyword, value string) {
	items := cmp.Or(s.Items, &Schema{})
	switch keyword {
	case "minItems", "maxItems":
		s.setCount(keyword, value)
	case "uniqueItems":
		s.set(keyword, true)
	case "default":
		s.add(keyword, value)
	case "format":
		items.Format = value
	case "pattern":
		items.set(keyword, value)
	default:
		items.scalarKeyword(keyword, value)
	}
}

func (s *Schema) scalarKeyword(keyword, text string) {
	var value any = text
	switch {
	case s.Type == "boolean" && keyword == "default" && (text == "true" || text == "false"):
		value = text == "true"
	case s.numeric():
		if _, err := strconv.ParseFloat(text, 64); err != nil {
			return
		}
		value = json.Number(text)
	case s.Type != "string":
		return
	}
	switch keyword {
	case "default":
		s.set(keyword, value)
	case "example":
		s.add("examples", value)
	case "enum":
		s.Enum = append(s.Enum, value)
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
		if s.numeric() {
			s.set(keyword, value)
		}
	default:
		if s.Type == "string" {
			s.stringKeyword(keyword, text)
		}
	}
}

func (s *Schema) stringKeyword(keyword, value string) {
	switch keyword {
	case "minLength", "maxLength":
		s.setCount(keyword, value)
	case "format":
		s.Format = value
	case "pattern":
		s.set(keyword, value)
	case "readOnly", "writeOnly":
		if on, _ := strconv.ParseBool(value); on {
			s.set(keyword, true)
		}
	}
}

func (s *Schema) setCount(keyword, value string) {
	if n, err := strconv.ParseUint(value, 10, 64); err == nil {
		s.set(keyword, n)
	}
}

// readExtras passes on keywords of the host's own. One that is repeated
// becomes a list.
func (s *Schema) readExtras(tag string) {
	values := map[string][]string{}
	eachKeyword(tag, func(keyword, value string) { values[keyword] = append(values[keyword], value) })
	for keyword, list := range values {
		switch last := list[len(list)-1]; {
		case keyword == "minimum":
			n, _ := strconv.Atoi(last) // 0 if it is no number
			s.set(keyword, n)
		case list[0] == "true" || list[0] == "false":
			s.set(keyword, last == "true")
		case len(list) == 1:
			s.set(keyword, last)
		default:
			s.set(keyword, list)
		}
	}
}
