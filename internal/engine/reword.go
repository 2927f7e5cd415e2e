package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/secret"
)

// A digest can mislead a rule: it is neither true nor false, and equals no name on the server. So
// where a plan marks an ordinary value, a built-in rule that has something to say runs twice. The
// run on the values decides what is found, and only the run on their digests gets to say it.
// Marking a value then changes no verdict, and no printed word was made from it.

const withheld = "the details are marked sensitive"

// sealedRuns makes the second runs. It puts an input of digests together only once a rule needs it.
type sealedRuns struct {
	engine   *Engine
	now      time.Time
	hasMarks bool
	// mutex guards the view, which is nil once the runs have stopped.
	mutex sync.Mutex
	view  *view
}

func newSealedRuns(e *Engine, world *World, vault *secret.Vault, now time.Time) *sealedRuns {
	hasMarks := slices.ContainsFunc(world.Plans, func(p *plan.Plan) bool {
		return slices.ContainsFunc(p.Changes, func(c *plan.Change) bool { return c.Sealed != nil })
	})
	return &sealedRuns{engine: e, now: now, hasMarks: hasMarks, view: newView(world, vault, true)}
}

// after adds the second run to a job, for a result that could quote a marked value.
func (s *sealedRuns) after(ctx context.Context, first job) job {
	return job{first.task, func() Result {
		plain := first.run()
		if !s.hasMarks || !plain.hasWords() {
			return plain
		}
		return reword(plain, s.jobFor(ctx, first.task).run())
	}}
}

func (s *sealedRuns) jobFor(ctx context.Context, task rule.Task) job {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.view == nil {
		return job{task, func() Result { return Result{Task: task, Err: context.Cause(ctx)} }}
	}
	return s.engine.jobFor(ctx, task, s.view, s.now)
}

// stop keeps a rule that has outlived the deadline from using the vault while the report does.
func (s *sealedRuns) stop() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.view = nil
}

// hasWords is true if the result holds text that its rule made.
func (r Result) hasWords() bool {
	return r.Err != nil || r.hasOwnGaps || len(r.Findings)+len(r.Account.Overrides)+len(r.Account.Descriptions)+len(r.Account.Names) > 0
}

func reword(plain, sealed Result) Result {
	switch {
	case plain.Err != nil:
		return failed(sealed)
	case plain.Task.Rule.IsAccount():
		return rewordAccount(plain, sealed)
	}
	worded := map[rule.Ref][]Finding{}
	for _, finding := range sealed.Findings {
		worded[finding.Ref] = append(worded[finding.Ref], finding)
	}
	for i, finding := range plain.Findings {
		plain.Findings[i] = rewordFinding(plain.Task.Rule, finding, worded[finding.Ref])
	}
	reasons := map[rule.Ref][]string{}
	for _, gap := range sealed.Gaps {
		reasons[gap.Ref] = append(reasons[gap.Ref], gap.Reason)
	}
	for i, gap := range plain.Gaps {
		plain.Gaps[i].Reason = sealedForm(gap.Reason, reasons[gap.Ref], "it cannot be checked, and "+withheld)
	}
	return plain
}

// failed drops the error of the run on the values, which can quote one.
func failed(sealed Result) Result {
	return Result{Task: sealed.Task, Err: cmp.Or(sealed.Err, errors.New("the rule failed; "+withheld))}
}

// rewordAccount takes all the account's sentences that can quote the plan from the run on digests.
func rewordAccount(plain, sealed Result) Result {
	type overridden struct {
		change    rule.Ref
		attribute string
	}
	details := map[overridden]string{}
	for _, override := range sealed.Account.Overrides {
		details[overridden{override.Change, override.Attribute}] = override.Detail
	}
	for i, override := range plain.Account.Overrides {
		plain.Account.Overrides[i].Detail = sealedForm(override.Detail, []string{details[overridden{override.Change, override.Attribute}]}, "")
	}
	// A digest is neither true nor a number, so a line made from one may be false.
	lines := map[rule.Ref][]string{}
	for _, description := range sealed.Account.Descriptions {
		lines[description.Change] = append(append(lines[description.Change], description.Name), description.Lines...)
	}
	for i, description := range plain.Account.Descriptions {
		reworded := Description{Change: description.Change, Name: sealedForm(description.Name, lines[description.Change], "")}
		for _, line := range description.Lines {
			reworded.Lines = append(reworded.Lines, sealedForm(line, lines[description.Change], ""))
		}
		if reworded.Covers = description.Covers; slices.Contains(reworded.Lines, "") {
			reworded.Lines, reworded.Covers = nil, nil
		}
		plain.Account.Descriptions[i] = reworded
	}
	plain.Account.Names = sealed.Account.Names
	return plain
}

func rewordFinding(r *rule.Rule, plain Finding, candidates []Finding) Finding {
	var sealed Finding
	if at := slices.IndexFunc(candidates, func(f Finding) bool { return secret.StandsFor(f.Message, plain.Message) }); at >= 0 {
		sealed = candidates[at]
	} else if sealed.Message = fmt.Sprintf("%s; %s.", r.Title, withheld); plain.Attribute != "" {
		sealed.Message = fmt.Sprintf("%s, at %s; %s.", r.Title, plan.WithoutFlag(plain.Attribute), withheld)
	}
	var evidence []string
	for _, line := range plain.Evidence {
		if form := sealedForm(line, sealed.Evidence, ""); form != "" {
			evidence = append(evidence, form)
		}
	}
	plain.LosesSealed = sealedLoss(plain, candidates)
	plain.Message, plain.Evidence, plain.Cause, plain.Together = sealed.Message, evidence, sealed.Cause, sealed.Together
	plain.Summary = sealedForm(plain.Summary, []string{sealed.Summary}, "")
	plain.Fix = sealedForm(plain.Fix, []string{sealed.Fix}, "")
	return plain
}

// sealedLoss is nil if the digests give the same loss as the values, which then hold nothing marked.
func sealedLoss(plain Finding, candidates []Finding) any {
	losses := []any{}
	for _, candidate := range candidates {
		if reflect.DeepEqual(candidate.Loses, plain.Loses) {
			return nil
		}
		losses = append(losses, candidate.Loses)
	}
	return []any{plain.Attribute, string(plain.Severity), string(plain.Effect), losses}
}

func sealedForm(plain string, candidates []string, fallback string) string {
	if at := slices.IndexFunc(candidates, func(sealed string) bool { return secret.StandsFor(sealed, plain) }); at >= 0 {
		return candidates[at]
	}
	return fallback
}
