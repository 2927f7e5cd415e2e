package rule

import (
	"path"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

var libraryPackage = ast.MustParseRef("data.cattleguard.lib")

// definition is a rule or function of the library, or with no name a whole package.
type definition struct{ pkg, name string }

func (d definition) covers(rule *ast.Rule) bool {
	return d.name == "" || rule.Head.Ref()[0].Value == ast.Var(d.name)
}

// libraryNameOf gives a module's package within the library, or "" if it lies outside.
func libraryNameOf(module *ast.Module) string {
	if !module.Package.Path.HasPrefix(libraryPackage) {
		return ""
	}
	return nameAt(module.Package.Path, len(libraryPackage))
}

// nameAt is "" where a reference ends, or has no literal name.
func nameAt(ref ast.Ref, position int) string {
	if position >= len(ref) {
		return ""
	}
	name, _ := ref[position].Value.(ast.String)
	return string(name)
}

// usedBy lists the definitions that rules of a module name. It takes a local variable for a definition
// of the same name, which at worst keeps one too many.
func usedBy(module *ast.Module, rules []*ast.Rule) (used []definition) {
	own := libraryNameOf(module)
	note := func(ref ast.Ref) {
		for _, imported := range module.Imports {
			if target, isRef := imported.Path.Value.(ast.Ref); isRef && ref[0].Value == imported.Name() {
				ref = target.Concat(ref[1:])
			}
		}
		used = append(used, definitionsAt(ref)...)
		if name, isVar := ref[0].Value.(ast.Var); isVar && own != "" {
			used = append(used, definition{own, string(name)})
		}
	}
	var visitor *ast.GenericVisitor
	visitor = ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case *ast.Head:
			visitor.Walk(ast.Args(node.Ref()[1:]))
		case ast.Var:
			note(ast.Ref{ast.NewTerm(node)})
		case ast.Ref:
			// The head alone would name a whole package.
			if _, isVar := node[0].Value.(ast.Var); isVar {
				note(node)
				visitor.Walk(ast.Args(node[1:]))
				return true
			}
		}
		return false
	})
	for _, rule := range rules {
		visitor.Walk(rule)
	}
	return used
}

// packagesNamedBy keeps packages whole, so that the compiler sees a team's module beside all that it could mean.
func packagesNamedBy(module *ast.Module) (named []definition) {
	ast.WalkRefs(module, func(ref ast.Ref) bool {
		for _, d := range definitionsAt(ref) {
			named = append(named, definition{pkg: d.pkg})
		}
		return false
	})
	return named
}

// definitionsAt lists what a reference from data down can reach in the library.
func definitionsAt(ref ast.Ref) (reached []definition) {
	switch prefix := ref.GroundPrefix(); {
	case len(prefix) > len(libraryPackage) && prefix.HasPrefix(libraryPackage):
		return []definition{{nameAt(prefix, len(libraryPackage)), nameAt(prefix, len(libraryPackage)+1)}}
	case len(prefix) > 1 && libraryPackage.HasPrefix(prefix):
		for _, file := range append(sourcesAt("lib/*.rego"), sourcesAt("lib/*/*.rego")...) {
			reached = append(reached, definition{pkg: strings.TrimSuffix(path.Base(file), ".rego")})
		}
	}
	return reached
}
