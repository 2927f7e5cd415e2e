package collect

import (
	"cmp"
	"slices"

	"github.com/cattleguard/cattleguard/internal/attribute"
	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/provider"
	"github.com/cattleguard/cattleguard/internal/report"
)

// judged is one change while its account is being drawn up.
type judged struct {
	report.Change
	particular
	change   *plan.Change
	settings *config.Config
	findings []*entry
	// found are the attributes that the findings speak for.
	found []string
	// unchecked are the rules that could not check it.
	unchecked []string
	// routine holds the rows whose own effect stands, with the pool that each was found in.
	routine []routine
}

type routine struct {
	attribute.Row
	item string
}

// judge gives each attribute that the change sets an effect, or lists it as not judged.
func (w *world) judge(j *judged) {
	for _, e := range j.findings {
		paths := w.attributesOf(j, e)
		j.add(e.finding.Effect, e.finding.Message, paths...)
		j.found = append(j.found, paths...)
	}
	for _, whole := range wholeRows[j.change.Action] {
		w.judgeWhole(j, whole)
	}
	for _, edit := range j.change.Edits {
		if w.Tables.Has(j.change.Type) || !edit.New {
			w.judgeEdit(j, edit)
		}
	}
	slices.SortStableFunc(j.Effects, func(a, b report.Outcome) int { return a.Effect.Rank() - b.Effect.Rank() })
	j.Unjudged, j.Unchecked = sortedOnce(j.Unjudged), sortedOnce(j.Unchecked)
}

var wholeRows = map[plan.Action][]string{
	plan.Create: {attribute.Created}, plan.Delete: {attribute.Deleted}, plan.Replace: {attribute.Deleted, attribute.Created}, plan.Forget: {attribute.Forgotten},
}

func (w *world) judgeWhole(j *judged, whole string) {
	row, _ := w.Tables.Find(j.change.Type, whole)
	known := w.Tables.Has(j.change.Type) || whole == attribute.Forgotten || whole == attribute.Deleted && slices.Contains(provider.Types(), j.change.Type)
	switch {
	case !known && len(j.Effects) == 0:
		j.Unjudged = append(j.Unjudged, report.Everything)
	case len(j.unchecked) > 0 && len(j.findings) == 0:
		j.Unjudged, j.Unchecked = append(j.Unjudged, report.Everything), append(j.Unchecked, report.Everything)
	case len(j.findings) == 0 || whole == attribute.Created && row.Effect != report.None:
		if whole == attribute.Created {
			row.Text = cmp.Or(j.grant, row.Text)
		}
		j.add(row.Effect, row.Text, report.Everything)
		j.routine = append(j.routine, routine{Row: row})
	}
}

func (w *world) judgeEdit(j *judged, edit plan.Edit) {
	row, classed := w.Tables.Find(j.change.Type, edit.Path)
	path := w.Vault.Display(edit.Path)
	found := slices.Contains(j.found, path)
	isOff := func(id string) bool { return j.settings.Severities[id] == config.Off }
	switch {
	// What changing an attribute does says nothing about its first value.
	case edit.New && classed:
	case slices.Contains(j.same, edit.Path):
		j.add(report.None, "The nodes get the same value as before.", path)
	case found && row.Effect != report.Restarts:
	case !classed || row.Effect == attribute.Unjudged || slices.ContainsFunc(row.Rules, isOff):
		j.Unjudged = append(j.Unjudged, path)
	default:
		if slices.ContainsFunc(row.Rules, func(id string) bool { return slices.Contains(j.unchecked, id) }) {
			j.Unjudged, j.Unchecked = append(j.Unjudged, path), append(j.Unchecked, path)
			if row.Effect == report.None {
				return
			}
		}
		j.add(row.Effect, row.Text, path)
		j.routine = append(j.routine, routine{row, edit.Item})
	}
}

// attributesOf lists the changed attributes that a finding speaks for: those that the tables give to
// its rule, and among them the ones at the place that it names.
func (w *world) attributesOf(j *judged, e *entry) []string {
	if j.change.Action != plan.Update {
		return []string{report.Everything}
	}
	var ofRule, atPlace []string
	for _, edit := range j.change.Edits {
		row, _ := w.Tables.Find(j.change.Type, edit.Path)
		if !slices.Contains(row.Rules, e.rule.ID) && edit.Path != e.found.Attribute {
			continue
		}
		if ofRule = append(ofRule, w.Vault.Display(edit.Path)); plan.Overlap(edit.Path, e.found.Attribute) {
			atPlace = append(atPlace, w.Vault.Display(edit.Path))
		}
	}
	if len(atPlace) > 0 {
		return atPlace
	}
	return ofRule
}

func (j *judged) add(effect report.Effect, text string, paths ...string) {
	at := slices.IndexFunc(j.Effects, func(o report.Outcome) bool { return o.Effect == effect && o.Text == text })
	if at < 0 {
		at, j.Effects = len(j.Effects), append(j.Effects, report.Outcome{Effect: effect, Text: text})
	}
	for _, path := range paths {
		// The edits come sorted, so a repeat is the last one.
		if known := j.Effects[at].Attributes; len(known) == 0 || known[len(known)-1] != path {
			j.Effects[at].Attributes = append(j.Effects[at].Attributes, path)
		}
	}
}
