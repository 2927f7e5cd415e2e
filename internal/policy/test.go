package policy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/tester"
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

// Test runs the Rego tests in folders against the library, in the sandbox that checks use.
func (l *Library) Test(ctx context.Context, folders []Folder, timeout time.Duration) ([]TestResult, error) {
	modules, err := l.sources.parse("lib/")
	if err != nil {
		return nil, err
	}
	for _, folder := range folders {
		for file, text := range folder.Files {
			if modules[file], err = parseTeamModule(file, text); err != nil {
				return nil, err
			}
		}
	}
	return runTests(ctx, modules, timeout)
}

func runTests(ctx context.Context, modules map[string]*ast.Module, timeout time.Duration) ([]TestResult, error) {
	compiler := ast.NewCompiler().WithCapabilities(sandbox()).WithEnablePrintStatements(true)
	outcomes, err := tester.NewRunner().SetCompiler(compiler).SetModules(modules).SetTimeout(timeout).
		RaiseBuiltinErrors(true).CapturePrintOutput(true).RunTests(ctx, nil)
	if err != nil {
		return nil, err
	}
	var results []TestResult
	for outcome := range outcomes {
		results = append(results, testResults(outcome)...)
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
	for _, name := range sortedKeys(outcome.SubResults) {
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
