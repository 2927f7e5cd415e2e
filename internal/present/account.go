package present

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/account"
	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/helm"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// about is what the account module says of one change.
type about struct {
	description engine.Description
	clusters    []string
}

// Changes lists every change of the stacks: those that have an entry, and other providers' deletions.
func (p *Presenter) Changes(entries map[rule.Ref]account.Entry, facts engine.Account, releases map[*plan.Change][]helm.Release) (changes []report.Change) {
	known, names := map[rule.Ref]about{}, map[string]string{}
	for _, description := range facts.Descriptions {
		known[description.Change] = about{description: description}
	}
	for _, touch := range facts.Touches {
		each := known[touch.Change]
		each.clusters = append(each.clusters, p.name(touch.Cluster.Name))
		known[touch.Change] = each
	}
	for _, named := range facts.Names {
		names[named.ID] = named.Name
	}
	for i, s := range p.stacks {
		for _, change := range s.Plan.Changes {
			if entry, listed := entries[rule.RefOf(i, change)]; listed && change.IsRancher() {
				shown := p.change(change, entry, known[rule.RefOf(i, change)])
				shown.Stack, shown.Edits = s.Name, p.edits(change, names)
				shown.Objects, shown.Hooks = p.objects(releases[change])
				changes = append(changes, shown)
			}
		}
		for _, other := range s.Plan.Others.Destroyed {
			ref := rule.Ref{Plan: i, Address: other.Address, Deposed: other.Deposed}
			changes = append(changes, p.other(ref, other.Action, entries[ref], known[ref]))
		}
	}
	return changes
}

// other is another provider's deletion, which is not judged unless it has an effect.
func (p *Presenter) other(ref rule.Ref, action plan.Action, entry account.Entry, known about) report.Change {
	shown := report.Change{Address: p.vault.Display(ref.Address), Action: string(action), Unjudged: []string{report.Everything}}
	if len(entry.Effects) > 0 {
		for _, cluster := range entry.Clusters {
			known.clusters = append(known.clusters, p.name(cluster.Name))
		}
		// The id is left out, since a baseline has none for a deletion that was not judged.
		shown = p.change(&plan.Change{Address: ref.Address, Type: p.changes[ref].Type, Action: action}, entry, known)
	}
	shown.Stack, shown.OtherProvider = p.stacks[ref.Plan].Name, true
	return shown
}

func (p *Presenter) change(change *plan.Change, entry account.Entry, known about) report.Change {
	entry.Unjudged, entry.Unchecked = byHelmKey(change, entry.Unjudged), byHelmKey(change, entry.Unchecked)
	unchecked := p.paths(change, entry.Unchecked)
	// Several flags may go by one path, which is then unchecked only if all of them are.
	unclassed := p.paths(change, report.Change{Unjudged: entry.Unjudged, Unchecked: entry.Unchecked}.Unclassed())
	shown := report.Change{
		Address: p.vault.Display(change.Address), Type: change.Type, Action: string(change.Action), ID: p.name(change.ID),
		MovedFrom: p.vault.Display(change.MovedFrom), Importing: change.Importing,
		Name: p.name(cmp.Or(known.description.Name, nameOf(cmp.Or(change.Sealed, change)))), Clusters: slices.Compact(slices.Sorted(slices.Values(known.clusters))),
		Summary: p.texts(known.description.Lines), Summarised: known.description.Covers,
		Unjudged: p.paths(change, entry.Unjudged), Reasons: p.texts(entry.Reasons),
		Unchecked: slices.DeleteFunc(unchecked, func(path string) bool { return slices.Contains(unclassed, path) }),
	}
	for _, outcome := range entry.Effects {
		outcome.Text, outcome.Attributes = p.vault.Display(outcome.Text), p.paths(change, outcome.Attributes)
		shown.Effects = append(shown.Effects, outcome)
	}
	return shown
}

// nameOf is what people call an object: by its new name only if it has no old one. A binding's name means nothing to them.
func nameOf(change *plan.Change) string {
	values := change.Before
	if values == nil {
		values = change.After
	}
	known := func(attribute string) string {
		text, _ := values[attribute].(string)
		return strings.TrimPrefix(text, plan.Unknown)
	}
	name := cmp.Or(known("username"), known("generate_name"), known("name"))
	if namespace := known("namespace"); namespace != "" && name != "" {
		return namespace + "/" + name
	}
	if strings.HasSuffix(change.Type, "_binding") {
		return ""
	}
	return name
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
