package present

import (
	"slices"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/report"
)

// edits lists a change's, with Helm values and manifests key by key.
func (p *Presenter) edits(change *plan.Change, names map[string]string) (shown []report.Edit) {
	for _, edit := range change.Edits {
		keys := change.HelmEdits[edit.Path]
		if len(keys) == 0 || edit.After == plan.Unknown {
			keys = []plan.Edit{edit}
		}
		for _, key := range keys {
			shown = append(shown, p.edit(change, key, names))
		}
	}
	return slices.CompactFunc(shown, func(a, b report.Edit) bool { return a.Hidden && a.SameResult(b) })
}

// byHelmKey puts the keys that differ in the place of an updated app's values.
func byHelmKey(change *plan.Change, paths []string) (keys []string) {
	for _, path := range paths {
		edits := change.HelmEdits[path]
		if path != "values" || len(edits) == 0 || change.Action != plan.Update || change.After[path] == plan.Unknown {
			keys = append(keys, path)
			continue
		}
		for _, edit := range edits {
			keys = append(keys, edit.Path)
		}
	}
	return keys
}

// edit shows neither side if any part of one is a secret, or is marked.
func (p *Presenter) edit(change *plan.Change, edit plan.Edit, names map[string]string) report.Edit {
	shown := report.Edit{Attribute: p.path(change, edit.Path), Place: p.place(change, edit), Default: change.IsDefault(edit)}
	before, hidBefore := p.value(edit.Before)
	after, hidAfter := p.value(edit.After)
	if shown.Hidden = hidBefore || hidAfter || change.IsMarked(edit.Path); shown.Hidden {
		// Whether one flag of a marked list comes or goes is a part of that list.
		isWhole := change.PublicPath(edit.Path) == edit.Path
		shown.Added, shown.Removed = isWhole && isAbsent(edit.Before), isWhole && isAbsent(edit.After)
		return shown
	}
	shown.Before, shown.After = report.ValueOf(before), report.ValueOf(after)
	nameOf := func(value any) string {
		id, _ := value.(string)
		return p.name(names[id])
	}
	shown.BeforeName, shown.AfterName = nameOf(edit.Before), nameOf(edit.After)
	if after == plan.Unknown {
		shown.From = slices.Sorted(slices.Values(change.Sources[edit.Path]))
	}
	return shown
}

func isAbsent(value any) bool {
	return value == nil || value == ""
}

// place is an edit's path with the name of each block on it, or "" if it is in no list.
func (p *Presenter) place(change *plan.Change, edit plan.Edit) string {
	if len(edit.Members) == 0 {
		return ""
	}
	path := change.PublicPath(edit.Path)
	for _, member := range slices.Backward(edit.Members) {
		label := p.name(member.Label)
		if member.Key != "" && change.IsMarked(member.List+"."+member.Key) {
			label = report.Sensitive
		}
		path = path[:len(member.List)] + "[" + label + "]" + path[len(member.List):]
	}
	return p.vault.Display(path)
}
