package present

import (
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/account"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// Changes lists every change of the stacks: those that have an entry, and other providers' deletions.
func (p *Presenter) Changes(entries map[rule.Ref]account.Entry) (changes []report.Change) {
	for i, s := range p.stacks {
		for _, change := range s.Plan.Changes {
			if entry, listed := entries[rule.RefOf(i, change)]; listed {
				changes = append(changes, p.change(s.Name, change, entry))
			}
		}
		for _, other := range s.Plan.Others.Destroyed {
			changes = append(changes, report.Change{
				Stack: s.Name, Address: p.vault.Display(other.Address), Action: string(other.Action), Unjudged: []string{report.Everything}, OtherProvider: true,
			})
		}
	}
	return changes
}

func (p *Presenter) change(stack string, change *plan.Change, entry account.Entry) report.Change {
	unchecked := p.paths(change, entry.Unchecked)
	// Several flags may go by one path, which is then unchecked only if all of them are.
	unclassed := p.paths(change, report.Change{Unjudged: entry.Unjudged, Unchecked: entry.Unchecked}.Unclassed())
	shown := report.Change{
		Stack: stack, Address: p.vault.Display(change.Address), Action: string(change.Action), ID: p.name(change.ID),
		Unjudged: p.paths(change, entry.Unjudged), Reasons: entry.Reasons,
		Unchecked: slices.DeleteFunc(unchecked, func(path string) bool { return slices.Contains(unclassed, path) }),
	}
	for _, outcome := range entry.Effects {
		shown.Effects = append(shown.Effects, report.Outcome{Effect: outcome.Effect, Text: p.vault.Display(outcome.Text), Attributes: p.paths(change, outcome.Attributes)})
	}
	for _, edit := range change.Edits {
		shown.Edits = append(shown.Edits, p.edit(change, edit))
	}
	shown.Edits = slices.CompactFunc(shown.Edits, func(a, b report.Edit) bool { return a.Hidden && a.SameResult(b) })
	return shown
}

func (p *Presenter) path(change *plan.Change, path string) string {
	return p.vault.Display(change.PublicPath(path))
}

func (p *Presenter) paths(change *plan.Change, paths []string) (shown []string) {
	for _, path := range paths {
		shown = append(shown, p.path(change, path))
	}
	return slices.Compact(shown)
}

// edit shows neither side if any part of one is a secret, or is marked.
func (p *Presenter) edit(change *plan.Change, edit plan.Edit) report.Edit {
	shown := report.Edit{Attribute: p.path(change, edit.Path), Item: strings.Trim(p.name(edit.Item)+"."+edit.Position, ".")}
	before, hidBefore := p.value(edit.Before)
	after, hidAfter := p.value(edit.After)
	if shown.Hidden = hidBefore || hidAfter || change.IsMarked(edit.Path); shown.Hidden {
		return shown
	}
	shown.Before, shown.After = report.ValueOf(before), report.ValueOf(after)
	if after == plan.Unknown {
		shown.From = slices.Sorted(slices.Values(change.Sources[edit.Path]))
	}
	return shown
}

// Clusters makes their names and versions fit to print.
func (p *Presenter) Clusters(clusters []report.Cluster) (shown []report.Cluster) {
	for _, cluster := range clusters {
		cluster.ID, cluster.Name, cluster.Text = p.name(cluster.ID), p.name(cluster.Name), p.vault.Display(cluster.Text)
		if cluster.Version != nil {
			cluster.Version = &report.Upgrade{From: p.name(cluster.Version.From), To: p.name(cluster.Version.To)}
		}
		shown = append(shown, cluster)
	}
	return shown
}
