package engine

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

	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/secret"
	"github.com/cattleguard/cattleguard/internal/textio"
)

// Evaluate runs each task as a query of its own, so that one broken rule does not silence the rest.
// Policies see now as the time.
func (e *Engine) Evaluate(ctx context.Context, tasks []rule.Task, world *World, vault *secret.Vault, now time.Time) []Result {
	ctx, stop := limitMemory(ctx)
	defer stop()
	plain, team := newView(world, nil, true), newView(world, vault, false)
	sealed := newSealedRuns(e, world, vault, now)
	defer sealed.stop()
	// The inputs share their parts, so they are put together before any rule starts.
	jobs := make([]job, len(tasks))
	for i, task := range tasks {
		if task.Rule.IsBuiltIn() {
			jobs[i] = sealed.after(ctx, e.jobFor(ctx, task, plain, now))
		} else {
			jobs[i] = e.jobFor(ctx, task, team, now)
		}
	}
	return runAll(ctx, jobs)
}

func (e *Engine) jobFor(ctx context.Context, task rule.Task, v *view, now time.Time) job {
	if task.Rule.Conftest != "" {
		input := v.whole(task.Plans[0])
		return job{task, func() Result { return e.conftest(ctx, task, input, now) }}
	}
	input, world := v.inputFor(task), v.World
	if task.Rule.IsAccount() {
		return job{task, func() Result { return e.account(ctx, task, input, now) }}
	}
	return job{task, func() Result { return e.native(ctx, task, world, input, now) }}
}

// Each comprehension is empty if the rule leaves that set undefined.
const ruleQuery = `result := {"findings": [v | v := RULE.findings], "unverified": [v | v := RULE.unverified], "decided": [v | v := RULE.decided]}`

func (e *Engine) native(ctx context.Context, task rule.Task, world *World, input ast.Value, now time.Time) Result {
	var got ruleOutput
	query := strings.ReplaceAll(ruleQuery, "RULE", fmt.Sprintf("data.cattleguard.rules[%q]", task.Rule.Package()))
	blind := blindSpots{}
	if err := e.query(ctx, task.Rule, query, input, now, &got, blind.watch(task.Rule)...); err != nil {
		return Result{Task: task, Err: err}
	}
	var decided []rule.Ref
	for _, item := range slices.Concat(got.Decided...) {
		decided = append(decided, placed(item.Ref, task))
	}
	result := Result{Task: task, Gaps: blind.addTo(task.Gaps(world.Live, decided), task)}
	// A rule sees the plans that do not trigger it too, but they may have switched it off.
	for _, gap := range slices.Concat(got.Unverified...) {
		if gap.Ref = placed(gap.Ref, task); slices.Contains(task.Plans, gap.Plan) {
			result.Gaps, result.hasOwnGaps = append(result.Gaps, gap), true
		}
	}
	for _, finding := range slices.Concat(got.Findings...) {
		if err := finding.validate(); err != nil {
			return Result{Task: task, Err: err}
		}
		if finding.Ref = placed(finding.Ref, task); slices.Contains(task.Plans, finding.Plan) {
			result.Findings = append(result.Findings, finding)
		}
	}
	return result
}

// placed puts what a team's rule says in the one plan that the rule saw.
func placed(ref rule.Ref, task rule.Task) rule.Ref {
	if !task.Rule.IsBuiltIn() {
		ref.Plan = task.Plans[0]
	}
	return ref
}

func (e *Engine) account(ctx context.Context, task rule.Task, input ast.Value, now time.Time) Result {
	result := Result{Task: task}
	result.Err = e.query(ctx, task.Rule, "result := data.cattleguard.account.summary", input, now, &result.Account)
	return result
}

func (e *Engine) conftest(ctx context.Context, task rule.Task, input ast.Value, now time.Time) Result {
	var got conftestAnswer
	blind := blindSpots{}
	result := Result{Task: task, Err: e.query(ctx, task.Rule, conftestQuery(task.Rule.Conftest), input, now, &got, blind.watch(task.Rule)...)}
	if result.Err == nil {
		result.Gaps = blind.addTo(nil, task)
		result.Findings, result.Err = got.findings(task.Rule.Conftest)
	}
	for i := range result.Findings {
		result.Findings[i].Plan = task.Plans[0]
	}
	return result
}

func (e *Engine) query(ctx context.Context, r *rule.Rule, query string, input ast.Value, now time.Time, into any, options ...rego.EvalOption) error {
	body, err := ast.ParseBodyWithOpts(query, ast.ParserOptions{Capabilities: sandbox()})
	if err != nil {
		return err
	}
	compiler, err := e.compilerOf(r)
	if err != nil {
		return err
	}
	prepared, err := rego.New(
		rego.ParsedQuery(body), rego.Compiler(compiler), rego.Capabilities(sandbox()), rego.StrictBuiltinErrors(true),
	).PrepareForEval(ctx)
	if err != nil {
		return err
	}
	options = append(options, rego.EvalParsedInput(input), rego.EvalTime(now), rego.EvalGenerateJSON(keepTerm))
	if r.IsBuiltIn() {
		options = append(options, rego.EvalVirtualCache(newCallCache()))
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
	return decode(results[0].Bindings["result"].(*ast.Term), into)
}

// keepTerm puts off converting an answer until the query has let go of all else.
func keepTerm(term *ast.Term, _ *rego.EvalContext) (any, error) {
	return term, nil
}

func decode(answer *ast.Term, into any) error {
	value, err := ast.JSON(answer.Value)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(value, textio.Lenient)
	if err != nil {
		return err
	}
	// OPA's numbers come out as strings, and stored fingerprints were made from them in that form.
	if err := json.Unmarshal(encoded, into, json.RejectUnknownMembers(true), json.StringifyNumbers(true)); err != nil {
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
