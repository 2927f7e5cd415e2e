package engine

import (
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/cattleguard/cattleguard/internal/kubeversion"
)

// These facts join a value of the plan to one of the server, so a rule asks for them by calling a function.
func init() {
	addFunction("kubernetes.constraint_excludes", types.B, func(constraint, version string) *ast.Term {
		return ast.InternedTerm(kubeversion.Excludes(constraint, version))
	})
	addFunction("kubernetes.api_removed_in", types.N, func(apiVersion, kind string) *ast.Term {
		if minor, isRemoved := kubeversion.RemovedIn(apiVersion, kind); isRemoved {
			return ast.InternedTerm(minor)
		}
		return nil
	})
}

// addFunction gives Rego a function of two strings. It is undefined where answer gives nil.
func addFunction(name string, result types.Type, answer func(first, second string) *ast.Term) {
	declaration := &rego.Function{Name: name, Decl: types.NewFunction(types.Args(types.S, types.S), result)}
	rego.RegisterBuiltin2(declaration, func(_ rego.BuiltinContext, a, b *ast.Term) (*ast.Term, error) {
		first, _ := a.Value.(ast.String)
		second, _ := b.Value.(ast.String)
		return answer(string(first), string(second)), nil
	})
}
