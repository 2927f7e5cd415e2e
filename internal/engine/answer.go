package engine

import (
	"slices"

	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// Verdict is a rule's one word on one change.
type Verdict int

// The verdicts. A rule has one for every change, and only Safe says that it looked and found no harm.
const (
	NotTriggered Verdict = iota
	Safe
	Hazard
	Unverified
	Off
)

// Answer is what one rule says of one change.
type Answer struct {
	Rule    *rule.Rule
	Verdict Verdict
	Scope   rule.Scope
	// Findings may come with any verdict but Off: a safe change can have notes, and a check that is not whole can still find something.
	Findings []Finding
}

// Answers lists, for each change, the answers of the rules that it triggers. off has the tasks that did not run.
func Answers(results []Result, off []rule.Task) map[rule.Ref][]Answer {
	all := map[rule.Ref][]Answer{}
	for _, result := range results {
		if !result.Task.Rule.IsAccount() {
			for ref, answer := range result.answers() {
				all[ref] = append(all[ref], answer)
			}
		}
	}
	for _, task := range off {
		for ref, scope := range task.Selected() {
			all[ref] = append(all[ref], Answer{Rule: task.Rule, Verdict: Off, Scope: scope})
		}
	}
	return all
}

func (r Result) answers() map[rule.Ref]Answer {
	scopes, findings, gaps := r.Task.Selected(), map[rule.Ref][]Finding{}, map[rule.Ref][]rule.Gap{}
	// A rule may speak of a change that its triggers did not choose.
	mention := func(ref rule.Ref) {
		if _, selected := scopes[ref]; !selected {
			scopes[ref] = rule.Scope{Whole: true}
		}
	}
	for _, finding := range r.Findings {
		mention(finding.Ref)
		findings[finding.Ref] = append(findings[finding.Ref], finding)
	}
	for _, gap := range r.Gaps {
		mention(gap.Ref)
		gaps[gap.Ref] = append(gaps[gap.Ref], gap)
	}
	answers := make(map[rule.Ref]Answer, len(scopes))
	for ref, scope := range scopes {
		answers[ref] = Answer{Rule: r.Task.Rule, Verdict: verdictOf(findings[ref], gaps[ref], r.Err), Scope: scope, Findings: findings[ref]}
	}
	return answers
}

func verdictOf(findings []Finding, gaps []rule.Gap, err error) Verdict {
	has := func(severity report.Severity) bool {
		return slices.ContainsFunc(findings, func(finding Finding) bool { return finding.Severity == severity })
	}
	isOpen := func(gap rule.Gap) bool { return !has(report.Error) || !gap.IsSettledByError() }
	switch {
	case err != nil || slices.ContainsFunc(gaps, isOpen):
		return Unverified
	case has(report.Error) || has(report.Warning):
		return Hazard
	}
	return Safe
}
