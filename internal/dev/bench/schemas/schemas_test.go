// Package schemas_test compares the schemas of tools.New with those of
// invopop/jsonschema, whose tags and methods hosts use. It is in this module so
// that the library stays out of Sen's go.mod.
package schemas_test

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/url"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/invopop/jsonschema"

	"github.com/senzoukria/sen/tools"
)

type level struct {
	Name  string  `json:"name" jsonschema:"required"`
	Price float64 `json:"price,omitempty" jsonschema_extras:"x-unit=points"`
}

type hidden struct{ Shown, Twice int }

type kinds struct {
	*level
	hidden
	Twice   string            `jsonschema:"required"`
	Named   level             `json:"named"`
	Inline  struct{ In bool } `json:",inline"`
	Skipped int               `json:"-"`
	Untold  int               `jsonschema:"-"`
	U8      uint8
	F32     **float32
	Any     any
	Err     error
	Raw     json.RawMessage
	Number  json.Number
	Bytes   []byte
	Pair    [2]byte
	Grid    [][]int
	Anys    []any
	Levels  []*level
	ByName  map[string]level
	ByInt   map[int]string
	ByUint  map[uint]string
	Open    map[string]any
	At      *time.Time
	For     time.Duration
	URL     url.URL
	IP      net.IP
	Empty   struct{}
}

type tagged struct {
	A string    `json:"a" jsonschema:"required,title=T,description=one\\, two=2,enum=x,enum=,default=x,example=x,example=y"`
	B string    `jsonschema:"minLength=0,maxLength=9,pattern=^a=b$,format=date,readOnly=true,writeOnly=false,minimum=1,anchor=b"`
	C int       `jsonschema:"minimum=0,maximum=9,exclusiveMinimum=-1,exclusiveMaximum=10,multipleOf=3,default=3,enum=3,enum=x,example=6,format=int,minLength=1"`
	D *float64  `jsonschema:"minimum=0.25,maximum=1e3,default=no" jsonschema_description:"Far, near"`
	E bool      `jsonschema:"default=false,enum=true"`
	F int       `json:"f,string" jsonschema:"enum=1,minimum=1"`
	G []string  `jsonschema:"minItems=1,maxItems=3,uniqueItems=true,enum=a,enum=b,default=a,default=b,format=date,pattern=a,minLength=1,description=G"`
	H []int     `jsonschema:"minimum=1,enum=1,enum=2,default=1,uniqueItems"`
	I [][]int   `jsonschema:"minimum=1,minItems=x"`
	J *string   `jsonschema:"nullable,required,enum=a,description=J"`
	K any       `jsonschema:"oneof_type=string;integer,enum=a"`
	L int       `jsonschema:"anyof_type=string;null"`
	M any       `jsonschema:"enum=1,type=integer"`
	N string    `jsonschema:"oneof_required=one,anyof_required=any"`
	O string    `jsonschema:"oneof_required=one,oneof_required=two"`
	P []any     `jsonschema:"oneof_ref=#/a;#/b"`
	Q any       `jsonschema:"anyof_ref=#/a"`
	R string    `jsonschema_extras:"a=b,c=d,c=e,c=f,g=true,minimum=2"`
	S time.Time `jsonschema:"format=date,description=wins" jsonschema_description:"loses"`
	T level     `jsonschema:"required,description=T,enum=a,default=b, title=spaced"`
}

type side int

func (side) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Enum: []any{"buy", "sell"}, Title: "Side", Const: "buy", Extras: map[string]any{"x-side": 1}}
}

type unconstrained struct{}

func (unconstrained) JSONSchema() *jsonschema.Schema { return &jsonschema.Schema{} }

type order struct {
	Size  int `json:"size" jsonschema:"minimum=1,maximum=5,enum=1,enum=2"`
	Level level
	Side  side
	Any   any
}

func (order) JSONSchemaExtend(s *jsonschema.Schema) {
	size, _ := s.Properties.Get("size")
	size.Minimum, size.Description = "", "Contracts"
	s.Required, s.AdditionalProperties = []string{"size"}, jsonschema.FalseSchema
}

type price struct{ Ticks int }

func (price) JSONSchemaAlias() any { return 0.0 }

type byPointer struct{ A int }

func (*byPointer) JSONSchema() *jsonschema.Schema { return &jsonschema.Schema{Type: "string"} }

type otherLibrary struct{ A int }

func (otherLibrary) JSONSchema() *level { return nil }

type protobuf int32

func (protobuf) EnumDescriptor() ([]byte, []int) { return nil, nil }

type described struct{ A, B int }

func (described) GetFieldDocString(field string) string { return "About " + field }

func (described) JSONSchemaProperty(name string) any {
	if name == "B" {
		return ""
	}
	return nil
}

type methods struct {
	Side      side `jsonschema:"enum=flat,description=Which way"`
	Sides     []*side
	Free      unconstrained
	Order     order
	Price     price `jsonschema:"minimum=0"`
	Pointer   *byPointer
	Other     otherLibrary
	Protobuf  protobuf
	Described described
}

func TestSchemasEqualInvopops(t *testing.T) {
	t.Run("empty", compare[struct{}])
	t.Run("kinds", compare[kinds])
	t.Run("tags", compare[tagged])
	t.Run("methods", compare[methods])
	t.Run("extended arguments", compare[order])
}

func compare[In any](t *testing.T) {
	r := jsonschema.Reflector{Anonymous: true, DoNotReference: true, AllowAdditionalProperties: true, RequiredFromJSONSchemaTags: true}
	theirs := r.Reflect(new(In))
	theirs.Version = ""
	describeAny(theirs)
	encoded, err := json.Marshal(theirs)
	ours := tools.New(tools.Spec{}, func(context.Context, tools.Call, In) (tools.Result, error) { return tools.Result{}, nil }).Spec().Schema

	var want, got any
	var ordered jsonschema.Schema
	if err := errors.Join(err, json.Unmarshal(encoded, &want), json.Unmarshal(ours, &got), json.Unmarshal(ours, &ordered)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("schema (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(names(theirs), names(&ordered)); diff != "" {
		t.Errorf("order of properties (-want +got):\n%s", diff)
	}
}

func names(s *jsonschema.Schema) (all []string) {
	for p := s.Properties.Oldest(); p != nil; p = p.Next() {
		all = append(append(all, p.Key), names(p.Value)...)
	}
	return all
}

// describeAny makes the one change that Sen makes on purpose.
func describeAny(s *jsonschema.Schema) {
	if s == nil || s == jsonschema.FalseSchema {
		return
	}
	if s.Type == "" && s.Description == "" {
		s.Description = "Any JSON value"
	}
	describeAny(s.Items)
	describeAny(s.AdditionalProperties)
	for p := s.Properties.Oldest(); p != nil; p = p.Next() {
		describeAny(p.Value)
	}
}
