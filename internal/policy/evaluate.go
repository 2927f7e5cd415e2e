package policy

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/cattleguard/cattleguard/internal/textio"
)

// Finding is what a rule puts in its findings set. docs/policies.md describes the fields.
type Finding struct {
	Severity string   `json:"severity"`
	Address  string   `json:"address"`
	Message  string   `json:"message"`
	Evidence []string `json:"evidence"`
	Fix      string   `json:"fix"`
	// Attribute and Item lead to the line: a dotted path, and the name of a repeated block on it.
	Attribute string `json:"attribute"`
	Item      string `json:"item"`
	// Loses goes into the fingerprint. Findings with the same Cause are shown as one entry.
	Loses any    `json:"loses"`
	Cause string `json:"cause"`
}

// Result is one rule's answer for one plan. With Err set, the rule has checked nothing.
type Result struct {
	Rule     *Rule
	Findings []Finding
	Gaps     []Gap
	Err      error
}

// Evaluate runs each task as a query of its own, so that one broken rule does not silence the rest.
// Policies see now as the time.
func (e *Engine) Evaluate(ctx context.Context, tasks []Task, input Input, encoder *Encoder, now time.Time) []Result {
	if len(tasks) == 0 {
		return nil
	}
	document := encoder.encode(input)
	whole := encoder.term(input.Plan.Whole)
	return runAll(ctx, tasks, func(task Task, shared topdown.VirtualCache) Result {
		if task.Rule.conftest != "" {
			return e.conftest(ctx, task.Rule, rego.EvalParsedInput(whole.Value), rego.EvalTime(now))
		}
		return e.native(ctx, task, input, rego.EvalParsedInput(document.Value), rego.EvalTime(now), rego.EvalVirtualCache(shared))
	})
}

func (e *Engine) native(ctx context.Context, task Task, input Input, options ...rego.EvalOption) Result {
	var answer struct {
		Findings   [][]Finding `json:"findings"`
		Unverified [][]Gap     `json:"unverified"`
		Decided    [][]string  `json:"decided"`
	}
	// Each comprehension is empty if the rule leaves that set undefined.
	query := strings.ReplaceAll(
		`result := {"findings": [v | v := RULE.findings], "unverified": [v | v := RULE.unverified], "decided": [v | v := RULE.decided]}`,
		"RULE", fmt.Sprintf("data.cattleguard.rules[%q]", task.Rule.ID))
	if err := e.query(ctx, task.Rule, query, &answer, options); err != nil {
		return Result{Rule: task.Rule, Err: err}
	}
	result := Result{
		Rule: task.Rule, Findings: slices.Concat(answer.Findings...),
		Gaps: append(task.gaps(input.Live, slices.Concat(answer.Decided...)), slices.Concat(answer.Unverified...)...),
	}
	for _, finding := range result.Findings {
		if !slices.Contains([]string{"error", "warning", "note"}, finding.Severity) || finding.Message == "" {
			return Result{Rule: task.Rule, Err: errors.New("a finding needs a message, and a severity of error, warning or note")}
		}
	}
	return result
}

func (e *Engine) conftest(ctx context.Context, rule *Rule, options ...rego.EvalOption) Result {
	var answer conftestAnswer
	result := Result{Rule: rule, Err: e.query(ctx, rule, conftestQuery(rule.conftest), &answer, options)}
	if result.Err == nil {
		result.Findings, result.Err = answer.findings(rule)
	}
	return result
}

func (e *Engine) query(ctx context.Context, rule *Rule, query string, into any, options []rego.EvalOption) error {
	body, err := ast.ParseBodyWithOpts(query, ast.ParserOptions{Capabilities: sandbox()})
	if err != nil {
		return err
	}
	prepared, err := rego.New(
		rego.ParsedQuery(body), rego.Compiler(e.compilerOf(rule)), rego.Capabilities(sandbox()), rego.StrictBuiltinErrors(true),
	).PrepareForEval(ctx)
	if err != nil {
		return err
	}
	results, err := prepared.Eval(ctx, options...)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return err
	case len(results) != 1:
		return errors.New("the rule gave no answer")
	}
	encoded, err := json.Marshal(results[0].Bindings["result"], textio.Lenient)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(encoded, into, json.RejectUnknownMembers(true)); err != nil {
		return shapeError(err)
	}
	return nil
}

func shapeError(err error) error {
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Errorf("the rule's answer has an unknown field or a wrong type at %s", semantic.JSONPointer)
	}
	return err
}
