package account

import (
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
			// Only what is lost is judged of a replacement.
			if ref := rule.RefOf(i, change); change.Action.Destroys() {
				entries[ref] = Of(Change{Action: plan.Delete, Answers: answers[ref], Overrides: byChange[ref]}, tables)
			}
		}
	}
	return entries
}
