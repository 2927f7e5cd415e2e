package engine

import (
	"errors"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/rule"
)

// A package that is left out would be undefined, with no error. So OPA's own graph of all the
// policies says what each rule needs.
func TestEachRuleIsCompiledWithAllThatItUses(t *testing.T) {
	whole := strictCompiler()
	for _, r := range append([]*rule.Rule{builtIn().Account}, builtIn().Rules...) {
		t.Run(r.ID, func(t *testing.T) {
			t.Parallel()
			alone := compiled(r)
			needed := reachedFrom(whole, whole.Modules[r.File].Rules)
			for used := range needed {
				path := used.Ref().GroundPrefix()
				if got, want := len(alone.GetRules(path)), len(whole.GetRules(path)); got != want {
					t.Errorf("%s has %d of its %d definitions", path, got, want)
				}
			}
			if len(needed) <= len(whole.Modules[r.File].Rules) {
				t.Error("the graph shows no use of the library")
			}
		})
	}
}

func reachedFrom(compiler *ast.Compiler, pending []*ast.Rule) map[*ast.Rule]bool {
	reached := map[*ast.Rule]bool{}
	var visit func(*ast.Rule)
	visit = func(r *ast.Rule) {
		if r == nil || reached[r] {
			return
		}
		reached[r] = true
		visit(r.Else)
		for dependency := range compiler.Graph.Dependencies(r) {
			visit(dependency.(*ast.Rule))
		}
	}
	for _, r := range pending {
		visit(r)
	}
	return reached
}

func TestUnusedPackagesAreNotCompiled(t *testing.T) {
	compiler := compiled(builtIn().Rule("plan-errored"))
	if len(compiler.GetRules(ast.MustParseRef("data.cattleguard.lib.result"))) == 0 {
		t.Error("lib.result is missing")
	}
	if unused := compiler.GetRules(ast.MustParseRef("data.cattleguard.lib.quantity")); len(unused) > 0 {
		t.Error("lib.quantity is compiled")
	}
}

func compiled(r *rule.Rule) *ast.Compiler {
	return must(must(Compile(builtIn(), []rule.Task{{Rule: r}})).builtIn())
}

// This fails for a body that OPA must put in another order, such as one that uses a variable before it is set.
func TestSkippedStagesChangeNoBuiltInRule(t *testing.T) {
	rules := append([]*rule.Rule{builtIn().Account}, builtIn().Rules...)
	modules, quick, full := must(rule.BuiltInModules(rules)), newCompiler(idleStages...), newCompiler()
	if err := errors.Join(compile(quick, modules), compile(full, modules)); err != nil {
		t.Fatal(err)
	}
	for name, module := range full.Modules {
		for i, want := range module.Rules {
			if got := quick.Modules[name].Rules[i]; !got.Equal(want) {
				t.Errorf("%s compiles to\n%s\nand with every stage to\n%s", want.Location, got, want)
			}
		}
	}
}
