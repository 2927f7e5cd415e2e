package engine

import (
	"errors"
	"testing"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

func TestEachRuleHasOneVerdictForEachChange(t *testing.T) {
	deletion, other := &plan.Change{Address: "a", Type: "t", Action: plan.Delete}, &plan.Change{Address: "b", Type: "u", Action: plan.Delete}
	task := rule.Tasks([]*rule.Rule{{Details: rule.Details{Triggers: []rule.Trigger{{Types: []string{"t"}}}}}}, []*plan.Plan{{Changes: []*plan.Change{deletion, other}}}, nil)[0]
	ref := rule.RefOf(0, deletion)
	found := func(severity report.Severity) []Finding { return []Finding{{Ref: ref, Severity: severity}} }
	gap := func(code rancher.Status, advisory bool) []rule.Gap {
		return []rule.Gap{{Ref: ref, Code: string(code), Advisory: advisory}}
	}
	for name, c := range map[string]struct {
		result Result
		want   Verdict
	}{
		"nothing found":              {Result{}, Safe},
		"a note":                     {Result{Findings: found(report.Note)}, Safe},
		"a warning":                  {Result{Findings: found(report.Warning)}, Hazard},
		"a gap":                      {Result{Gaps: gap(rancher.Offline, false)}, Unverified},
		"an advisory gap":            {Result{Gaps: gap(rancher.Offline, true)}, Unverified},
		"a warning and a gap":        {Result{Findings: found(report.Warning), Gaps: gap(rancher.Offline, false)}, Unverified},
		"an error settles a gap":     {Result{Findings: found(report.Error), Gaps: gap(rancher.Offline, false)}, Hazard},
		"but not a server's fault":   {Result{Findings: found(report.Error), Gaps: gap(rancher.ServerError, false)}, Unverified},
		"a rule that did not answer": {Result{Err: errors.New("failed")}, Unverified},
	} {
		c.result.Task = task
		answers := Answers([]Result{c.result}, nil)
		if got := answers[ref]; len(got) != 1 || got[0].Verdict != c.want || len(answers) != 1 {
			t.Errorf("%s: got %v, want the verdict %d for the selected change alone", name, answers, c.want)
		}
	}
	if got := Answers(nil, []rule.Task{task})[ref]; len(got) != 1 || got[0].Verdict != Off {
		t.Errorf("a rule that is off gives %v", got)
	}
}
