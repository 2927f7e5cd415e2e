package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/tester"

	"github.com/cattleguard/cattleguard/internal/rule"
)

// TestResult is the outcome of one Rego test, or of one case of it.
type TestResult struct {
	Name     string
	Location string
	Skipped  bool
	// Failure is empty for a test that passed.
	Failure string
	Output  string
}

// Test runs a team's Rego tests in the sandbox that checks use, with the same secrets hidden. Each input
// that a test gives a rule then goes through that rule's triggers too, as it would in a check.
func Test(ctx context.Context, folders []rule.Folder, timeout time.Duration) ([]TestResult, error) {
	library, err := rule.BuiltIn()
	if err != nil {
		return nil, err
	}
	if err := library.Add(folders); err != nil && !errors.Is(err, rule.ErrNoRule) {
		return nil, err
	}
	engine, err := Compile(library, nil)
	if err != nil {
		return nil, err
	}
	modules := map[string]*ast.Module{}
	for _, folder := range folders {
		for file, text := range folder.Files {
			if modules[file], err = rule.Parse(file, text); err != nil {
				return nil, err
			}
			redactInputsOf(modules[file])
		}
	}
	if modules, err = rule.WithLibrary(modules); err != nil {
		return nil, err
	}
	ctx, stop := limitMemory(ctx)
	defer stop()
	results, err := runTests(ctx, modules, timeout, func(outcome *tester.Result) error { return engine.replay(ctx, library, outcome.Trace) })
	for _, doubt := range library.Doubts {
		results = append(results, TestResult{Name: "names", Location: fmt.Sprintf("%s:%d", doubt.File, doubt.Line), Failure: doubt.Message})
	}
	return results, err
}

// runTests gives recheck, if it is set, the trace of each test that passes.
func runTests(ctx context.Context, modules map[string]*ast.Module, timeout time.Duration, recheck func(*tester.Result) error) ([]TestResult, error) {
	capabilities := *sandbox()
	capabilities.Builtins = append(slices.Clip(capabilities.Builtins), redactInput)
	compiler := ast.NewCompiler().WithCapabilities(&capabilities).WithEnablePrintStatements(true)
	outcomes, err := tester.NewRunner().SetCompiler(compiler).SetModules(modules).SetTimeout(timeout).AddCustomBuiltins([]*tester.Builtin{redactInputBuiltin}).
		RaiseBuiltinErrors(true).CapturePrintOutput(true).EnableTracing(recheck != nil).RunTests(ctx, nil)
	if err != nil {
		return nil, err
	}
	var results []TestResult
	for outcome := range outcomes {
		if recheck != nil && outcome.Pass() {
			outcome.Error = recheck(outcome)
		}
		results = append(results, testResults(outcome)...)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if len(results) == 0 {
		return nil, errors.New("no tests found: a test is a rule whose name starts with test_")
	}
	slices.SortFunc(results, func(a, b TestResult) int { return cmp.Compare(a.Name, b.Name) })
	return results, nil
}

func testResults(outcome *tester.Result) []TestResult {
	whole := TestResult{
		Name: strings.TrimPrefix(outcome.Package, "data.") + "." + outcome.Name, Skipped: outcome.Skip,
		Location: fmt.Sprintf("%s:%d", outcome.Location.File, outcome.Location.Row), Output: string(outcome.Output),
	}
	if outcome.Error != nil {
		whole.Failure = outcome.Error.Error()
		return []TestResult{whole}
	}
	var cases []TestResult
	for _, name := range slices.Sorted(maps.Keys(outcome.SubResults)) {
		one := TestResult{Name: fmt.Sprintf("%s[%s]", whole.Name, name), Location: whole.Location}
		if outcome.SubResults[name].Fail {
			// The cases share one output, so the first to fail shows it.
			one.Failure, one.Output, whole.Output = "the case is not true", whole.Output, ""
		}
		cases = append(cases, one)
	}
	if outcome.Fail && !slices.ContainsFunc(cases, func(one TestResult) bool { return one.Failure != "" }) {
		whole.Failure, cases = "the test is not true", nil
	}
	if len(cases) == 0 {
		return []TestResult{whole}
	}
	return cases
}
