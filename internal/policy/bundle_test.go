package policy

import (
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"

	"github.com/cattleguard/cattleguard/policies"
)

func TestCompiledCacheIsCurrent(t *testing.T) {
	fresh := must(buildBundle(builtIn().sources)).String()
	if *update {
		if err := os.WriteFile("../../policies/compiled.cache", []byte(fresh), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if fresh != policies.Compiled {
		t.Error("policies/compiled.cache is stale; run `go generate ./...`")
	}
}

func TestAStaleCacheIsNotUsed(t *testing.T) {
	edited := maps.Clone(builtIn().sources)
	edited["lib/text.rego"] += "\nadded := 1\n"
	if must(loadBundle(edited, policies.Compiled)).definitions["lib/text/added"].file == "" {
		t.Error("the edit is missing")
	}
}

func TestTheBundleHoldsWhatTheCompilerMade(t *testing.T) {
	compiler := ast.NewCompiler().WithCapabilities(sandbox())
	compiler.Compile(must(builtIn().sources.parse("")))
	for file, module := range must(builtIn().bundle.modules(builtIn().IDs())) {
		for _, loaded := range module.Rules {
			found := false
			for _, made := range compiler.Modules["cattleguard/"+file].Rules {
				found = found || sameRule(made, loaded)
			}
			if !found {
				t.Errorf("%s:%d changed on its way through the bundle", file, loaded.Location.Row)
			}
		}
	}
}

func sameRule(a, b *ast.Rule) bool {
	if a == nil || b == nil {
		return a == b
	}
	head := func(rule *ast.Rule) *ast.Term {
		terms := append([]*ast.Term{ast.NewTerm(rule.Head.Ref()), ast.BooleanTerm(rule.Default)}, rule.Head.Args...)
		for _, term := range []*ast.Term{rule.Head.Key, rule.Head.Value} {
			if terms = append(terms, ast.BooleanTerm(term != nil)); term != nil {
				terms = append(terms, term)
			}
		}
		return ast.ArrayTerm(terms...)
	}
	return head(a).Equal(head(b)) && a.Body.String() == b.Body.String() && sameRule(a.Else, b.Else)
}

func TestRewrittenIndexesKeepTheirMeaning(t *testing.T) {
	for _, rules := range []string{
		`p[k] contains v if some [k, v] in [["b", 1], ["a", 2], ["b", 3], ["b", 3], [null, 4]]`,
		`p[k] := v if some k, v in {"a": false, "b": {"c": [1]}}`,
		`p[k][v] contains [k] if some k, v in ["x", "y"]; p.fixed[k] contains 1 if some k in {2, 3}`,
		`p[k] := 1 if some k in []`,
		`p contains k if some k in []`,
		`p contains k if some k in [2, 1]; p contains 3`,
		`p[k] := v if some [k, v] in [["a", 1], ["a", 2]]`,
	} {
		var answers [2]string
		for i := range answers {
			module := ast.MustParseModule("package x\n" + strings.ReplaceAll(rules, "; ", "\n"))
			if i == 1 {
				rewriteIndexes(module)
			}
			results, err := rego.New(rego.Query("json.marshal([data.x.p, type_name(data.x.p)])"), rego.ParsedModule(module), rego.StrictBuiltinErrors(true)).Eval(t.Context())
			if answers[i] = "a conflict"; err == nil {
				answers[i] = results[0].Expressions[0].String()
			}
		}
		if answers[0] != answers[1] {
			t.Errorf("%s gives %s, and rewritten %s", rules, answers[0], answers[1])
		}
	}
}
