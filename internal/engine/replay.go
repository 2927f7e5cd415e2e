package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// replay finds each input that a test gave a team's rule, and fails if a check would not find the same in it.
func (e *Engine) replay(ctx context.Context, library *rule.Library, trace []*topdown.Event) error {
	type use struct {
		file  string
		input *ast.Term
	}
	seen := map[use]bool{}
	for _, event := range trace {
		clause, isClause := event.Node.(*ast.Rule)
		if !isClause || event.Op != topdown.EnterOp || event.Input() == nil || seen[use{clause.Location.File, event.Input()}] {
			continue
		}
		at := slices.IndexFunc(library.Rules, func(r *rule.Rule) bool { return r.File == clause.Location.File && len(r.Triggers) > 0 })
		if at < 0 || clause.Head.Ref()[0].String() != "findings" {
			continue
		}
		seen[use{clause.Location.File, event.Input()}] = true
		if err := e.compareWithCheck(ctx, library.Rules[at], event.Input().Value); err != nil {
			return err
		}
	}
	return nil
}

func (e *Engine) compareWithCheck(ctx context.Context, r *rule.Rule, input ast.Value) error {
	var fixture Fixture
	encoded, err := json.Marshal(ast.MustJSON(input))
	if err != nil || json.Unmarshal(encoded, &fixture) != nil {
		return fmt.Errorf("the input that it gives %s does not have the shape of a real one; build it with lib.fixture", r.ID)
	}
	direct := e.native(ctx, rule.Task{Rule: r, Plans: []int{0}}, &World{}, input, time.Now())
	checked := e.Try(ctx, r, fixture, nil)
	switch {
	case direct.Err != nil || checked.Err != nil:
		return cmp.Or(direct.Err, checked.Err)
	case len(direct.Findings) > 0 && checked.Task.Rule == nil:
		return fmt.Errorf("no trigger of %s selects this input, so a check would not run the rule", r.ID)
	case !slices.Equal(verdicts(direct), verdicts(checked)):
		return fmt.Errorf("a check finds %v in this input, not %v: it gives %s only the lookups that its triggers list", verdicts(checked), verdicts(direct), r.ID)
	}
	return e.CheckEvidence(ctx, r, fixture)
}

// CheckEvidence fails if a rule's verdict on a fixture rests on a lookup that may fail unnoticed.
func (e *Engine) CheckEvidence(ctx context.Context, r *rule.Rule, fixture Fixture) error {
	whole := verdicts(e.Try(ctx, r, fixture, nil))
	for _, name := range r.Evidence() {
		if without := verdicts(e.Try(ctx, r, fixture, map[string]rancher.Status{name: rancher.ServerError})); !slices.Equal(whole, without) {
			return fmt.Errorf("%s finds %v, but %v if the lookup %s fails; list that under lookups, not evidence", r.ID, whole, without, name)
		}
	}
	return nil
}

func verdicts(result Result) []string {
	var found []string
	for _, finding := range result.Findings {
		if finding.Severity != report.Note {
			found = append(found, fmt.Sprintf("%s at %s", finding.Severity, finding.Address))
		}
	}
	slices.Sort(found)
	return found
}
