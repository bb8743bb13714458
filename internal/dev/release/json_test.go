package release_test

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"strings"
)

// customJSON lists the JSON names that exported types owe to a MarshalJSON or
// UnmarshalJSON method, such as those of a saved chat. They stand in private
// structs, which it finds by following what those methods use, so that the
// structs may be renamed, split and merged.
func customJSON(fset *token.FileSet, files []*ast.File) (lines []string) {
	// Only the package's own names matter, so its imports may stay unresolved.
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	_, _ = (&types.Config{Error: func(error) {}}).Check("", fset, files, info)

	private := map[types.Object]ast.Node{}
	var methods []*ast.FuncDecl
	for _, file := range files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.TypeSpec:
				if !n.Name.IsExported() {
					private[info.Defs[n.Name]] = n
				}
			case *ast.FuncDecl:
				if !n.Name.IsExported() {
					private[info.Defs[n.Name]] = n
				} else if n.Recv != nil && (n.Name.Name == "MarshalJSON" || n.Name.Name == "UnmarshalJSON") {
					methods = append(methods, n)
				}
			}
		}
	}
	for _, method := range methods {
		if owner := strings.TrimPrefix(types.ExprString(method.Recv.List[0].Type), "*"); ast.IsExported(owner) {
			for _, name := range reachableNames(method, info, private) {
				lines = append(lines, fmt.Sprintf("json %s %q", owner, name))
			}
		}
	}
	return lines
}

// reachableNames returns the JSON names in start and in the private declarations that it leads to.
func reachableNames(start ast.Node, info *types.Info, private map[types.Object]ast.Node) (names []string) {
	seen := map[ast.Node]bool{}
	for queue := []ast.Node{start}; len(queue) > 0; queue = queue[1:] {
		for n := range ast.Preorder(queue[0]) {
			switch n := n.(type) {
			case *ast.Field:
				if name := jsonName(n); name != "" && name != "-" {
					names = append(names, name)
				}
			case *ast.Ident:
				if decl := private[info.Uses[n]]; decl != nil && !seen[decl] {
					seen[decl] = true
					queue = append(queue, decl)
				}
			}
		}
	}
	return names
}

func jsonName(field *ast.Field) string {
	if field.Tag == nil {
		return ""
	}
	name, _, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
	return name
}
