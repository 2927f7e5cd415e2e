package engine

import (
	"context"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/provider"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// regoCase is an entry in the cases of a rule's test file. Each runs through the engine, where triggers decide what the rule gets to see.
type regoCase struct {
	Input Fixture    `json:"input"`
	Want  [][]string `json:"want"`
	// Unverified is a code that must be reported. Without it, nothing may be, advisory checks aside.
	Unverified string `json:"unverified"`
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var builtIn = sync.OnceValue(func() *rule.Library { return must(rule.BuiltIn()) })

// policyModules parses policies/ from disk, tests included.
func policyModules() map[string]*ast.Module {
	modules := map[string]*ast.Module{}
	root := os.DirFS("../../policies")
	for _, file := range slices.Concat(must(fs.Glob(root, "*/*.rego")), must(fs.Glob(root, "*/*/*.rego"))) {
		modules[file] = must(rule.Parse(file, string(must(fs.ReadFile(root, file)))))
	}
	return modules
}

var strictCompiler = sync.OnceValue(func() *ast.Compiler {
	compiler := ast.NewCompiler().WithCapabilities(sandbox()).WithStrict(true)
	compiler.Compile(policyModules())
	return compiler
})

func evaluateRego(t *testing.T, query string, into any) {
	t.Helper()
	if strictCompiler().Failed() {
		t.Fatal(strictCompiler().Errors)
	}
	results, err := rego.New(rego.Query(query), rego.Compiler(strictCompiler()), rego.StrictBuiltinErrors(true)).Eval(t.Context())
	if err != nil || len(results) != 1 {
		t.Fatalf("%s gave %d results: %v", query, len(results), err)
	}
	if err := json.Unmarshal(must(json.Marshal(results[0].Expressions[0].Value)), into); err != nil {
		t.Fatal(err)
	}
}

var allCases sync.Map

func casesOf(t *testing.T, r *rule.Rule) map[string]regoCase {
	t.Helper()
	if known, ok := allCases.Load(r.ID); ok {
		return known.(map[string]regoCase)
	}
	var cases map[string]regoCase
	evaluateRego(t, `data.cattleguard.rules["`+r.ID+`_test"].cases`, &cases)
	allCases.Store(r.ID, cases)
	return cases
}

func (c regoCase) run(t *testing.T, r *rule.Rule, broken map[string]rancher.Status) Result {
	t.Helper()
	result := wholeEngine().Try(t.Context(), r, c.Input, broken)
	if result.Err != nil {
		t.Fatal(result.Err)
	}
	return result
}

var expectation = sync.OnceValue(func() rego.PreparedEvalQuery {
	const query = "data.cattleguard.lib.fixture.expect({finding | finding := input.findings[_]}, input.want)"
	return must(rego.New(rego.Query(query), rego.Compiler(strictCompiler())).PrepareForEval(context.Background()))
})

// expects asks the same function that teams test their rules with.
func (c regoCase) expects(t *testing.T, findings []Finding) bool {
	input := map[string]any{"findings": append([]Finding{}, findings...), "want": append([][]string{}, c.Want...)}
	return must(expectation().Eval(t.Context(), rego.EvalInput(input))).Allowed()
}

func (c regoCase) fires() bool {
	return c.Unverified != "" && len(c.Want) == 0 || slices.ContainsFunc(c.Want, func(want []string) bool { return want[0] != "note" })
}

var wholeEngine = sync.OnceValue(func() *Engine {
	tasks := []rule.Task{{Rule: builtIn().Account}}
	for _, r := range builtIn().Rules {
		tasks = append(tasks, rule.Task{Rule: r})
	}
	return must(Compile(builtIn(), tasks))
})

func eachRule(t *testing.T, test func(t *testing.T, r *rule.Rule)) {
	for _, r := range builtIn().Rules {
		t.Run(r.ID, func(t *testing.T) {
			t.Parallel()
			test(t, r)
		})
	}
}

func TestStrictRego(t *testing.T) {
	if strictCompiler().Failed() {
		t.Error(strictCompiler().Errors)
	}
}

func TestRegoTests(t *testing.T) {
	results, err := runTests(t.Context(), policyModules(), time.Minute, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		if result.Failure != "" {
			t.Errorf("%s (%s): %s\n%s", result.Name, result.Location, result.Failure, result.Output)
		}
	}
	t.Logf("%d Rego tests and cases", len(results))
}

func TestCases(t *testing.T) {
	eachRule(t, func(t *testing.T, r *rule.Rule) {
		firing, quiet := 0, 0
		for name, c := range casesOf(t, r) {
			result := c.run(t, r, nil)
			var codes []string
			for _, finding := range result.Findings {
				if finding.Effect == "" || finding.Loses == nil && finding.Severity != report.Note {
					t.Errorf("%s: a finding needs an effect, and must say what it loses", name)
				}
				if text := must(json.Marshal([]any{finding.Message, finding.Evidence, finding.Fix})); strings.Contains(string(text), `\u003cundefined`) {
					t.Errorf("%s: with only the lookups that it declares, the rule says %s", name, text)
				}
			}
			for _, gap := range result.Gaps {
				if !gap.Advisory || c.Unverified != "" {
					codes = append(codes, gap.Code)
				}
			}
			if !c.expects(t, result.Findings) {
				t.Errorf("%s: got findings %+v, want %q", name, result.Findings, c.Want)
			}
			if c.Unverified == "" && len(codes) > 0 || c.Unverified != "" && !slices.Contains(codes, c.Unverified) {
				t.Errorf("%s: got unverified %v, want %q", name, result.Gaps, c.Unverified)
			}
			if c.fires() {
				firing++
			} else {
				quiet++
			}
		}
		if firing == 0 || quiet == 0 {
			t.Errorf("has %d must-fire and %d must-stay-quiet cases; it needs both", firing, quiet)
		}
	})
}

func TestNoVerdictRestsOnEvidence(t *testing.T) {
	eachRule(t, func(t *testing.T, r *rule.Rule) {
		for name, c := range casesOf(t, r) {
			if err := wholeEngine().CheckEvidence(t.Context(), r, c.Input); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}

func TestAFailedLookupIsNeverSafe(t *testing.T) {
	eachRule(t, func(t *testing.T, r *rule.Rule) {
		untested := map[string]bool{}
		for _, lookup := range r.Lookups() {
			untested[lookup] = true
		}
		for name, c := range casesOf(t, r) {
			if !c.fires() || c.Input.Server.Mode == rancher.ModeOffline {
				continue
			}
			whole := c.run(t, r, nil)
			for _, request := range rule.Requests(whole.Task) {
				delete(untested, request.Name)
				for _, status := range []rancher.Status{rancher.ServerError, rancher.Partial} {
					result := c.run(t, r, map[string]rancher.Status{request.Key(): status})
					for _, hazard := range whole.Findings {
						if hazard.Severity != report.Note && !result.warnsOf(hazard) {
							t.Errorf("%s: with %s %s, %s is safe", name, request.Key(), status, hazard.Address)
						}
					}
				}
			}
		}
		if len(untested) > 0 {
			t.Errorf("no must-fire case reads %v", slices.Collect(maps.Keys(untested)))
		}
	})
}

func TestBuiltInRulesPassTheLintThatTeamsGet(t *testing.T) {
	modules := policyModules()
	for _, r := range builtIn().Rules {
		doubts, err := rule.Lint(r, modules[r.File])
		for _, doubt := range doubts {
			// Providers up to 4 had PodSecurityPolicy attributes.
			if !strings.Contains(doubt.Message, "pod_security_policy") {
				t.Errorf("%s:%d: %s", doubt.File, doubt.Line, doubt.Message)
			}
		}
		if err != nil {
			t.Errorf("%s: %v", r.File, err)
		}
	}
}

func (r Result) warnsOf(hazard Finding) bool {
	return slices.ContainsFunc(r.Gaps, func(gap rule.Gap) bool { return gap.Address == hazard.Address }) ||
		slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Address == hazard.Address && f.Severity == hazard.Severity })
}

func TestEveryProviderTypeIsWeighed(t *testing.T) {
	var table struct {
		Weights map[string][]string `json:"weights"`
		Owned   []string            `json:"owned"`
	}
	evaluateRego(t, "data.cattleguard.lib.deletion_costs", &table)
	for _, resourceType := range provider.Types() {
		deletion := &plan.Plan{Changes: []*plan.Change{{Type: resourceType, Action: plan.Delete}}}
		var judges []string
		for _, task := range rule.Tasks(builtIn().Rules, []*plan.Plan{deletion}, nil) {
			if !slices.Contains(task.Rule.Types(), "rancher2_*") {
				judges = append(judges, task.Rule.ID)
			}
		}
		weight, weighed := table.Weights[resourceType]
		switch {
		case weighed && weight[0] != "" && !slices.Contains(judges, "resource-destroyed"):
			t.Errorf("%s has a weight, but does not trigger resource-destroyed", resourceType)
		case !weighed && (len(judges) == 0 || !slices.Contains(table.Owned, resourceType) && !strings.Contains(resourceType, "_auth_config_")):
			t.Errorf("no rule weighs deleting %s", resourceType)
		}
	}
}

func TestMetadataIsComplete(t *testing.T) {
	for _, r := range builtIn().Rules {
		if r.File != r.Family+"/"+r.ID+"/rule.rego" {
			t.Errorf("%s is in %s", r.ID, r.File)
		}
		if r.Description == "" || r.Fix == "" || r.Basis == "" || len(r.Triggers) == 0 {
			t.Errorf("%s needs a description, a fix, a basis and triggers", r.ID)
		}
		for _, id := range r.Supersedes {
			if builtIn().Rule(id) == nil {
				t.Errorf("%s supersedes the unknown rule %s", r.ID, id)
			}
		}
	}
}
