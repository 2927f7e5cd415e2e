package present

import (
	"cmp"
	"strings"

	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// Finding is a rule's finding as the report would show it, before any waiver or setting.
type Finding struct {
	Rule  *rule.Rule
	Ref   rule.Ref
	About Subject
	Shown report.Finding
	// Clusters are those that it hits. With Everywhere, it reaches all the others too.
	Clusters   []engine.Cluster
	Everywhere bool
	// Together is the message that it shares with the findings that it is one with.
	Together string
	// Origin is the same for findings that come from one place in the configuration.
	Origin string
	// ByWording is true if its rule does not say what is lost.
	ByWording bool
}

// Gap is a check that could not be made, as the report would show it.
type Gap struct {
	rule.Gap
	Rule  *rule.Rule
	About Subject
	Shown report.Unverified
}

// Findings lists those of all results. One that names no clusters hits those that its change touches.
func (p *Presenter) Findings(results []engine.Result, facts engine.Account) (findings []Finding) {
	touched := map[rule.Ref][]engine.Cluster{}
	for _, touch := range facts.Touches {
		touched[touch.Change] = append(touched[touch.Change], touch.Cluster)
	}
	for _, result := range results {
		for _, found := range result.Findings {
			if found.Clusters == nil {
				found.Clusters = touched[found.Ref]
			}
			findings = append(findings, p.finding(result.Task.Rule, found))
		}
	}
	return findings
}

func (p *Presenter) finding(r *rule.Rule, found engine.Finding) Finding {
	show, about := p.vault.Display, p.subject(r, found)
	shown := report.Finding{
		Subject: about.Subject, Severity: found.Severity, Effect: found.Effect, Size: found.Size,
		Summary: show(found.Summary), Message: show(found.Message), Evidence: p.texts(found.Evidence), Fix: show(found.Fix), Cause: show(found.Cause),
		Deliberate: found.Deliberate, AlwaysBlocks: r.AlwaysBlocks,
	}
	for _, cluster := range found.Clusters {
		shown.Clusters = append(shown.Clusters, p.name(cluster.Name))
	}
	isHazard := found.Severity != report.Note
	if found.Fix == "" && isHazard {
		shown.Fix = r.DefaultFix()
	}
	return Finding{
		Rule: r, Ref: found.Ref, About: about, Shown: shown, Clusters: found.Clusters, Everywhere: found.Everywhere,
		Origin: p.origin(found.Ref, about), Together: show(found.Together), ByWording: found.Loses == nil && isHazard && !r.IsBuiltIn(),
	}
}

// origin is a line, since several calls of a module share its lines. What is deleted has no line, and each key that goes is a cause of its own.
func (p *Presenter) origin(ref rule.Ref, about Subject) string {
	change := cmp.Or(p.changes[ref], &plan.Change{})
	switch {
	case change.Action != plan.Delete && about.Location != nil:
		return about.Location.String()
	case change.Reason == "delete_because_no_module" && change.RemovedFrom == "":
		return change.Address
	case repetitionReasons[change.Reason] != "":
		return change.Block + change.Address[strings.LastIndexByte(change.Address, '[')+1:]
	}
	return cmp.Or(change.Block, about.Stack)
}

// Gaps lists those of all results.
func (p *Presenter) Gaps(results []engine.Result) (gaps []Gap) {
	for _, result := range results {
		for _, gap := range result.Gaps {
			code := p.vault.Display(cmp.Or(gap.Code, "unknown"))
			about := p.subject(result.Task.Rule, engine.Finding{Ref: gap.Ref, Loses: []any{"unverified", code}})
			gaps = append(gaps, Gap{Gap: gap, Rule: result.Task.Rule, About: about, Shown: report.Unverified{
				Subject: about.Subject, Code: code, Reason: p.vault.Display(gap.Reason), Lookup: gap.Lookup, Advisory: gap.Advisory,
			}})
		}
	}
	return gaps
}

// Failures lists the rules that could not be evaluated.
func (p *Presenter) Failures(results []engine.Result) (problems []report.Problem) {
	for _, result := range results {
		if result.Err != nil {
			message := p.vault.Display("rule " + result.Task.Rule.ID + ": " + result.Err.Error())
			problems = append(problems, report.Problem{File: p.stacks[result.Task.Plans[0]].File, Message: message})
		}
	}
	return problems
}
