package rule

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// selectors are the library's functions that give the changes of a type.
var selectors = []string{"changes.of", "changes.updated", "changes.written", "changes.destroyed"}

// origin says what a variable holds: a change of a type, a change that the triggers selected, or an object of a lookup.
type origin struct {
	resourceType, lookup string
	selected             bool
}

// originsIn follows `some x in ...` and `x := ...[key]`, which is how rules get at changes and live objects.
func originsIn(clause *ast.Rule) map[string]origin {
	origins := map[string]origin{}
	bind := func(variable, collection *ast.Term) {
		if from, known := originOf(collection); known {
			origins[variable.String()] = from
		}
	}
	ast.WalkExprs(clause, func(expr *ast.Expr) bool {
		if some, ok := expr.Terms.(*ast.SomeDecl); ok {
			if member, isCall := some.Symbols[0].Value.(ast.Call); isCall {
				bind(member[len(member)-2], member[len(member)-1])
			}
		} else if expr.IsAssignment() {
			if ref, isRef := expr.Operand(1).Value.(ast.Ref); isRef && len(ref) == 2 {
				bind(expr.Operand(0), ref[0])
			} else if isRef && len(ref) > 2 {
				bind(expr.Operand(0), ast.NewTerm(ref[:len(ref)-1]))
			}
		}
		return false
	})
	return origins
}

func originOf(collection *ast.Term) (origin, bool) {
	switch value := collection.Value.(type) {
	case ast.Call:
		name, isText := value[min(1, len(value)-1)].Value.(ast.String)
		if function := functionName(value[0]); function == "live.items" || function == "live.inside" {
			return origin{lookup: string(name)}, isText
		}
		return origin{resourceType: string(name)}, isText && slices.Contains(selectors, functionName(value[0]))
	case ast.Ref:
		steps := literalSteps(value)
		if value[0].String() != "input" || len(steps) != len(value)-1 {
			return origin{}, false
		}
		if len(steps) == 3 && steps[0] == "live" {
			return origin{lookup: steps[1]}, true
		}
		if len(steps) == 1 && steps[0] == "selected" {
			return origin{selected: true}, true
		}
		if len(steps) == 2 && steps[0] == "changes" {
			return origin{resourceType: steps[1]}, true
		}
	}
	return origin{}, false
}

// literalSteps gives the names that follow a reference's root, up to the first that is computed.
func literalSteps(ref ast.Ref) (steps []string) {
	for _, step := range ref[1:] {
		name, ok := step.Value.(ast.String)
		if !ok {
			break
		}
		steps = append(steps, string(name))
	}
	return steps
}

func functionName(operator *ast.Term) string {
	return strings.TrimPrefix(operator.String(), "data.cattleguard.lib.")
}

// eachCall visits every function call that has an argument, with the first one.
func eachCall(clause *ast.Rule, visit func(function string, argument *ast.Term)) {
	ast.NewGenericVisitor(func(node any) bool {
		var terms []*ast.Term
		switch node := node.(type) {
		case ast.Call:
			terms = node
		case *ast.Expr:
			terms, _ = node.Terms.([]*ast.Term)
		}
		if len(terms) > 1 {
			visit(functionName(terms[0]), terms[1])
		}
		return false
	}).Walk(clause)
}
