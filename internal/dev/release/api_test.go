package release_test

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/internal/dev/testenv"
)

// TestAPI holds the exported API to docs/api.txt. With -update it adds what is
// new, and still never removes a line.
func TestAPI(t *testing.T) {
	root := testenv.Root(t)
	path := filepath.Join(root, "docs", "api.txt")
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	actual := publicAPI(t, root)
	for _, line := range listed {
		if !slices.Contains(actual, line) {
			t.Errorf("released, and now gone or changed: %s", line)
		}
	}
	if flag.Lookup("update").Value.String() == "true" {
		actual = slices.Compact(slices.Sorted(slices.Values(slices.Concat(listed, actual))))
	}
	testenv.Golden(t, path, strings.Join(actual, "\n")+"\n")
}

func TestAPIListing(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "", `package p
		const Limit, hidden = 6, 7
		const Wording = "may change"
		const KindA Kind = "a"
		type T struct { A, b int `+"`json:\"a,omitempty\"`"+` }
		type saved struct { Version int `+"`json:\"version\"`"+` }
		type I interface { M(ctx C, a, b int) error }
		func (t *T) M(n int) (s string) { return }
		func (saved) M() {}`, 0)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		`const Limit = 6`,
		`const Wording`,
		`const KindA Kind = "a"`,
		`type T struct`,
		`type T struct, A int json:"a"`,
		`json saved "version"`,
		`type I interface{M(C, int, int) error}`,
		`method (*T) M(int) string`,
	}
	if diff := cmp.Diff(want, declarations(file)); diff != "" {
		t.Error(diff)
	}
}

func publicAPI(t *testing.T, root string) []string {
	var lines []string
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && slices.Contains([]string{".git", "internal", "examples", "testdata"}, d.Name()):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), nil, 0)
		if err != nil {
			return err
		}
		for _, line := range declarations(file) {
			lines = append(lines, filepath.ToSlash(filepath.Join("sen", filepath.Dir(path)))+": "+line)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// declarations returns a line for each thing in file that a program can rely on.
func declarations(file *ast.File) (lines []string) {
	ast.Inspect(file, unname)
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			lines = append(lines, function(decl)...)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.ValueSpec:
					lines = append(lines, values(decl.Tok, spec)...)
				case *ast.TypeSpec:
					lines = append(lines, typeAndFields(spec)...)
				}
			}
		}
	}
	return lines
}

// unname removes the names of parameters and results, which may change.
func unname(n ast.Node) bool {
	if f, ok := n.(*ast.FuncType); ok {
		for _, list := range []*ast.FieldList{f.Params, f.Results} {
			if list == nil {
				continue
			}
			var unnamed []*ast.Field
			for _, field := range list.List {
				unnamed = append(unnamed, slices.Repeat([]*ast.Field{{Type: field.Type}}, max(len(field.Names), 1))...)
			}
			list.List = unnamed
		}
	}
	return true
}

func function(f *ast.FuncDecl) []string {
	kind := "func "
	if f.Recv != nil {
		receiver := types.ExprString(f.Recv.List[0].Type)
		if !ast.IsExported(strings.TrimPrefix(receiver, "*")) {
			return nil
		}
		kind = "method (" + receiver + ") "
	}
	if !f.Name.IsExported() {
		return nil
	}
	return []string{kind + f.Name.Name + typeParameters(f.Type.TypeParams) + strings.TrimPrefix(types.ExprString(f.Type), "func")}
}

func values(kind token.Token, spec *ast.ValueSpec) (lines []string) {
	for i, name := range spec.Names {
		if !name.IsExported() {
			continue
		}
		line := kind.String() + " " + name.Name
		if spec.Type != nil {
			line += " " + types.ExprString(spec.Type)
		}
		// Wording and default models may change; numbers, kinds and tools' names may not.
		if kind == token.CONST && i < len(spec.Values) {
			if value := types.ExprString(spec.Values[i]); !strings.ContainsAny(value, " -/") {
				line += " = " + value
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func typeAndFields(spec *ast.TypeSpec) (lines []string) {
	head := "type " + spec.Name.Name + typeParameters(spec.TypeParams) + " "
	if spec.Assign.IsValid() {
		head += "= "
	}
	s, isStruct := spec.Type.(*ast.StructType)
	switch {
	case isStruct && spec.Name.IsExported():
		lines = append(lines, head+"struct")
	case spec.Name.IsExported():
		return []string{head + types.ExprString(spec.Type)}
	case !isStruct || !strings.HasPrefix(spec.Name.Name, "saved") && !strings.HasSuffix(spec.Name.Name, "JSON"):
		return nil // the others give an exported type its JSON form
	}
	for _, field := range s.Fields.List {
		var jsonName string
		if field.Tag != nil {
			jsonName, _, _ = strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
		}
		if len(field.Names) == 0 && spec.Name.IsExported() {
			lines = append(lines, head+"struct, embedded "+types.ExprString(field.Type))
		}
		for _, name := range field.Names {
			line := head + "struct, " + name.Name + " " + types.ExprString(field.Type)
			switch {
			case !name.IsExported():
			case !spec.Name.IsExported():
				lines = append(lines, "json "+spec.Name.Name+` "`+jsonName+`"`)
			case jsonName != "":
				lines = append(lines, line+` json:"`+jsonName+`"`)
			default:
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func typeParameters(list *ast.FieldList) string {
	if list == nil {
		return ""
	}
	var parameters []string
	for _, field := range list.List {
		for _, name := range field.Names {
			parameters = append(parameters, name.Name+" "+types.ExprString(field.Type))
		}
	}
	return "[" + strings.Join(parameters, ", ") + "]"
}
