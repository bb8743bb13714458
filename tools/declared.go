package tools

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// declared is as much of a host's own Spec.Schema as New acts on. A nil one
// asks for nothing.
type declared struct {
	Properties map[string]*declared `json:"properties"`
	Items      *declared            `json:"items"`
	Required   []string             `json:"required"`
	Enum       []any                `json:"enum"`

	// These say whether null is a value.
	Type     json.RawMessage `json:"type"`
	Nullable bool            `json:"nullable"`
	AnyOf    []declared      `json:"anyOf"`
	OneOf    []declared      `json:"oneOf"`

	// These, like AnyOf and OneOf, may allow arguments that Properties lacks.
	Additional json.RawMessage `json:"additionalProperties"`
	Patterns   json.RawMessage `json:"patternProperties"`
	AllOf      json.RawMessage `json:"allOf"`
	Ref        string          `json:"$ref"`
}

func readDeclared(schema json.RawMessage) *declared {
	d := new(declared)
	decoder := json.NewDecoder(strings.NewReader(string(schema)))
	decoder.UseNumber()
	_ = decoder.Decode(d) // a keyword in another form is skipped, and sen.New refuses what is not JSON
	return d
}

// property finds an argument that d names, ignoring case as encoding/json does.
func (d *declared) property(name string) (property *declared, ok bool) {
	if d == nil {
		return nil, false
	}
	if property, ok = d.Properties[name]; ok {
		return property, true
	}
	names := d.names()
	if i := slices.IndexFunc(names, func(s string) bool { return strings.EqualFold(s, name) }); i >= 0 {
		return d.Properties[names[i]], true
	}
	return nil, false
}

func (d *declared) names() []string {
	if d == nil {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(d.Required), maps.Keys(d.Properties)))))
}

func (d *declared) items() *declared {
	if d == nil {
		return nil
	}
	return d.Items
}

// takes reports whether d allows an argument, by name or as one of any others.
func (d *declared) takes(name string) bool {
	_, named := d.property(name)
	return named || d != nil && (d.Properties == nil || d.Additional != nil && string(d.Additional) != "false" ||
		d.Patterns != nil || d.AllOf != nil || d.AnyOf != nil || d.OneOf != nil || d.Ref != "")
}

// allowsNull reports whether a required argument may yet have no value, which
// is how strict schemas spell an optional one.
func (d declared) allowsNull() bool {
	return d.Nullable || strings.Contains(string(d.Type), `"null"`) || slices.Contains(d.Enum, nil) ||
		slices.ContainsFunc(slices.Concat(d.AnyOf, d.OneOf), declared.allowsNull)
}

// check tests v against the required and enum of d, at every depth.
func (d *declared) check(v json.RawMessage, path string) error {
	if d == nil || string(v) == "null" {
		return nil
	}
	if len(d.Enum) > 0 && !inEnum(v, d.Enum) {
		return misfit(path, fmt.Sprint("one of ", d.Enum), v)
	}
	var items []json.RawMessage
	if d.Items != nil && json.Unmarshal(unquote(v), &items) == nil {
		for i, item := range items {
			if err := d.Items.check(item, path+"["+strconv.Itoa(i)+"]"); err != nil {
				return err
			}
		}
	}
	members, isObject := membersOf(v)
	if !isObject {
		return nil
	}
	missing := slices.Clone(d.Required)
	for _, m := range members {
		property, _ := d.property(m.name)
		if string(m.value) == "null" || property != nil && len(property.Enum) > 0 && blank(m.value) && !inEnum(m.value, property.Enum) {
			continue
		}
		if err := property.check(m.value, member(path, m.name)); err != nil {
			return err
		}
		missing = slices.DeleteFunc(missing, func(name string) bool { return strings.EqualFold(name, m.name) })
	}
	for _, name := range missing {
		if property := d.Properties[name]; property == nil || !property.allowsNull() {
			return fmt.Errorf("%w: %q is required", ErrBadInput, member(path, name))
		}
	}
	return nil
}
