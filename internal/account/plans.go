package account

import (
	"slices"

	"github.com/cattleguard/cattleguard/internal/attribute"
	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// OfPlans gives an entry to every rancher2 change of the plans, and to other providers' servers and buckets that they destroy.
func OfPlans(plans []*plan.Plan, answers map[rule.Ref][]engine.Answer, overrides []engine.Override, tables *attribute.Tables) map[rule.Ref]Entry {
	byChange := map[rule.Ref][]engine.Override{}
	for _, override := range overrides {
		byChange[override.Change] = append(byChange[override.Change], override)
	}
	entries := map[rule.Ref]Entry{}
	for i, p := range plans {
		for _, change := range p.Changes {
			if !change.IsListed() {
				continue
			}
			ref := rule.RefOf(i, change)
			entries[ref] = Of(Change{Type: change.Type, Action: change.Action, Edits: change.Edits, Answers: answers[ref], Overrides: byChange[ref]}, tables)
		}
		for _, change := range p.Infrastructure.Changes() {
			if ref := rule.RefOf(i, change); change.Action.Destroys() {
				entries[ref] = ofOther(answers[ref], byChange[ref], tables)
			}
		}
	}
	return entries
}

// ofOther judges only what is lost, also of a replacement, and only by the built-in rules.
func ofOther(answers []engine.Answer, overrides []engine.Override, tables *attribute.Tables) Entry {
	answers = slices.DeleteFunc(slices.Clone(answers), func(answer engine.Answer) bool { return !answer.Rule.IsBuiltIn() })
	entry := Of(Change{Action: plan.Delete, Answers: answers, Overrides: overrides}, tables)
	for _, answer := range answers {
		for _, finding := range answer.Findings {
			entry.Clusters = append(entry.Clusters, finding.Clusters...)
		}
	}
	return entry
}
