package policy

import (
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
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/secret"
)

// regoCase is an entry in the cases of a rule's Rego test. The Go tests run each again through the
// engine, where triggers decide what the rule gets to see.
type regoCase struct {
	Input struct {
		Plan    plan.Plan                 `json:"plan"`
		Changes map[string][]*plan.Change `json:"changes"`
		Server  Server                    `json:"server"`
		Live    map[string]rancher.List   `json:"live"`
	} `json:"input"`
	Want [][]string `json:"want"`
	// Unverified is a code that must be reported. Without it, nothing may be.
	Unverified string `json:"unverified"`
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var builtIn = sync.OnceValue(func() *Library { return must(BuiltIn()) })

// policyModules parses policies/ from disk, tests included.
func policyModules() map[string]*ast.Module {
	modules := map[string]*ast.Module{}
	root := os.DirFS("../../policies")
	for _, file := range slices.Concat(must(fs.Glob(root, "*/*.rego")), must(fs.Glob(root, "*/*/*.rego"))) {
		modules[file] = must(parseTeamModule(file, string(must(fs.ReadFile(root, file)))))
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

func casesOf(t *testing.T, rule *Rule) map[string]regoCase {
	t.Helper()
	var cases map[string]regoCase
	evaluateRego(t, `data.cattleguard.rules["`+rule.ID+`_test"].cases`, &cases)
	for name, c := range cases {
		for _, resourceType := range sortedKeys(c.Input.Changes) {
			for _, change := range c.Input.Changes[resourceType] {
				if len(change.Before) == 0 {
					change.Before = nil
				}
				if len(change.After) == 0 {
					change.After = nil
				}
				change.Compare()
				c.Input.Plan.Changes = append(c.Input.Plan.Changes, change)
			}
		}
		cases[name] = c
	}
	return cases
}

// run evaluates one rule on a case, with only the lookups that its triggers ask for. Those in
// broken take that status and lose their objects.
func (c regoCase) run(t *testing.T, engine *Engine, rule *Rule, broken map[string]rancher.Status) Result {
	t.Helper()
	tasks := Tasks([]*Rule{rule}, &c.Input.Plan)
	live := map[string]rancher.List{}
	for _, request := range Requests(tasks) {
		list, given := c.Input.Live[request.Key()]
		switch status, isBroken := broken[request.Key()]; {
		case isBroken:
			list = rancher.List{Status: status, Reason: "broken"}
		case c.Input.Server.Mode == rancher.ModeOffline:
			list = rancher.NoServer{}.Read(t.Context(), []rancher.Request{request}).Lists[request.Key()]
		case !given:
			list = rancher.List{Status: rancher.OK}
		}
		live[request.Key()] = list
	}
	input := Input{Stack: "test", Plan: &c.Input.Plan, Server: c.Input.Server, Live: live}
	results := engine.Evaluate(t.Context(), tasks, input, NewEncoder(secret.NewVault()), time.Now())
	if len(results) == 0 {
		return Result{Rule: rule}
	}
	if results[0].Err != nil {
		t.Fatal(results[0].Err)
	}
	return results[0]
}

func (c regoCase) fires() bool {
	return c.Unverified != "" && len(c.Want) == 0 || slices.ContainsFunc(c.Want, func(want []string) bool { return want[0] != "note" })
}

func engineFor(rule *Rule) *Engine {
	return must(builtIn().Compile([]Task{{Rule: rule}}))
}

func TestStrictRego(t *testing.T) {
	if strictCompiler().Failed() {
		t.Error(strictCompiler().Errors)
	}
}

func TestRegoTests(t *testing.T) {
	results, err := runTests(t.Context(), policyModules(), time.Minute)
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

func TestCasesGiveTheSameThroughTriggers(t *testing.T) {
	for _, rule := range builtIn().Rules {
		t.Run(rule.ID, func(t *testing.T) {
			engine, firing, quiet := engineFor(rule), 0, 0
			for name, c := range casesOf(t, rule) {
				result := c.run(t, engine, rule, nil)
				var got, want, codes []string
				for _, finding := range result.Findings {
					got = append(got, finding.Severity)
				}
				for _, wanted := range c.Want {
					want = append(want, wanted[0])
				}
				for _, gap := range result.Gaps {
					codes = append(codes, gap.Code)
				}
				if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
					t.Errorf("%s: got findings %v, want %v", name, result.Findings, want)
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
}

func TestAFailedLookupIsNeverSafe(t *testing.T) {
	for _, rule := range builtIn().Rules {
		t.Run(rule.ID, func(t *testing.T) {
			engine, untested := engineFor(rule), map[string]bool{}
			for _, lookup := range rule.Lookups() {
				untested[lookup] = true
			}
			for name, c := range casesOf(t, rule) {
				if !c.fires() || c.Input.Server.Mode == rancher.ModeOffline {
					continue
				}
				hazards := c.run(t, engine, rule, nil).Findings
				for _, request := range Requests(Tasks([]*Rule{rule}, &c.Input.Plan)) {
					delete(untested, request.Name)
					for _, status := range []rancher.Status{rancher.ServerError, rancher.Partial} {
						result := c.run(t, engine, rule, map[string]rancher.Status{request.Key(): status})
						for _, hazard := range hazards {
							if !result.warnsOf(hazard) {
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
}

func (r Result) warnsOf(hazard Finding) bool {
	return slices.ContainsFunc(r.Gaps, func(gap Gap) bool { return gap.Address == hazard.Address }) ||
		slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Address == hazard.Address && f.Severity == hazard.Severity })
}

func TestEveryProviderTypeIsWeighed(t *testing.T) {
	var table struct {
		Weights map[string][]string `json:"weights"`
		Owned   []string            `json:"owned"`
	}
	evaluateRego(t, "data.cattleguard.lib.types", &table)
	for line := range strings.Lines(string(must(os.ReadFile("testdata/resource-types.txt")))) {
		resourceType := strings.TrimSpace(line)
		if strings.HasPrefix(resourceType, "#") {
			continue
		}
		deletion := &plan.Plan{Changes: []*plan.Change{{Type: resourceType, Action: plan.Delete}}}
		var judges []string
		for _, task := range Tasks(builtIn().Rules, deletion) {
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
	for _, rule := range builtIn().Rules {
		if rule.File != rule.Family+"/"+rule.ID+"/rule.rego" {
			t.Errorf("%s is in %s", rule.ID, rule.File)
		}
		if rule.Description == "" || rule.Fix == "" || rule.Basis == "" || len(rule.Triggers) == 0 {
			t.Errorf("%s needs a description, a fix, a basis and triggers", rule.ID)
		}
		for _, id := range rule.Supersedes {
			if builtIn().Rule(id) == nil {
				t.Errorf("%s supersedes the unknown rule %s", rule.ID, id)
			}
		}
	}
}
