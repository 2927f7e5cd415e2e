// Package account says what each change does, from its edits, the rules' answers and the tables.
// It reads nothing else, and knows nothing of waivers or severities.
package account

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cattleguard/cattleguard/internal/attribute"
	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/report"
)

// Change is all that the account of one resource rests on.
type Change struct {
	Type    string
	Action  plan.Action
	Edits   []plan.Edit
	Answers []engine.Answer
	// Overrides come before the tables.
	Overrides []engine.Override
}

// Entry gives each attribute that a change sets an effect, or lists it as not judged, or both.
type Entry struct {
	Effects  []report.Outcome
	Unjudged []string
	// Unchecked are those of Unjudged that lack only the answer of an unverified check.
	Unchecked []string
	// Reasons say why the others are not judged.
	Reasons []string
	// Routine has the effects that come from rows, and not from findings.
	Routine []Routine
	// Clusters are those that the findings name. Only the entry of another provider's resource has them.
	Clusters []engine.Cluster
}

// Routine is a row that applies, and the pool in which its attribute was edited.
type Routine struct {
	attribute.Row
	Item string
}

var wholeRows = map[plan.Action][]string{
	plan.Create: {attribute.Created}, plan.Delete: {attribute.Deleted}, plan.Replace: {attribute.Deleted, attribute.Created}, plan.Forget: {attribute.Forgotten},
}

// Of draws up the account of one change.
func Of(change Change, tables *attribute.Tables) Entry {
	d := &draft{Change: change, tables: tables, spokenFor: map[string]claim{}, unjudged: map[string]bool{}}
	for _, answer := range change.Answers {
		for _, finding := range answer.Findings {
			d.takeFinding(answer, finding)
		}
	}
	for _, whole := range wholeRows[change.Action] {
		d.judgeWhole(whole)
	}
	for _, edit := range change.Edits {
		if edit.New {
			d.judgeFirstValue(edit)
		} else {
			d.judgeEdit(edit)
		}
	}
	for _, override := range change.Overrides {
		if override.Beside {
			d.addBeside(override)
		}
	}
	// A rule that judges any update has its say even where the plan shows no edit.
	if change.Action == plan.Update && len(change.Edits) == 0 {
		d.doubt(report.Everything)
	}
	return d.entry()
}

// claim is how firmly a finding speaks for an attribute.
type claim int

const (
	unclaimed claim = iota
	// nearby is a finding about a block that holds the attribute, or a note.
	nearby
	// exact is a hazard in this very attribute, which needs no row.
	exact
)

type draft struct {
	Change
	Entry
	tables    *attribute.Tables
	spokenFor map[string]claim
	// unjudged is false for an attribute that is only unchecked.
	unjudged map[string]bool
}

func (d *draft) takeFinding(answer engine.Answer, finding engine.Finding) {
	if finding.Effect == "" {
		return
	}
	paths := d.attributesOf(answer, finding)
	d.add(report.Outcome{Effect: finding.Effect, Text: finding.Message, Rule: answer.Rule.ID}, paths...)
	for _, path := range paths {
		// A team's rule adds to the account, and never stands in for a part of it.
		switch isHazard := finding.Severity != report.Note; {
		case !answer.Rule.IsBuiltIn():
		case isHazard && path == finding.Attribute:
			d.spokenFor[path] = exact
		default:
			d.spokenFor[path] = max(d.spokenFor[path], nearby)
		}
	}
	// A finding on a new object is about all of it, and still judges the first value that it names.
	if d.Action != plan.Update && answer.Rule.IsBuiltIn() && finding.Severity != report.Note && finding.Attribute != "" {
		d.spokenFor[finding.Attribute] = exact
	}
}

// attributesOf lists the edits at the place that a finding names or, failing that, those that its rule's triggers name.
func (d *draft) attributesOf(answer engine.Answer, finding engine.Finding) []string {
	if d.Action != plan.Update {
		return []string{report.Everything}
	}
	var named, namedAtPlace, atPlace []string
	for _, edit := range d.Edits {
		isNamed, isAtPlace := answer.Scope.Names(edit.Path), finding.Attribute != "" && plan.Overlap(edit.Path, finding.Attribute)
		switch {
		case isAtPlace && (isNamed || edit.Path == finding.Attribute):
			namedAtPlace = append(namedAtPlace, edit.Path)
		case isAtPlace:
			atPlace = append(atPlace, edit.Path)
		case isNamed:
			named = append(named, edit.Path)
		}
	}
	for _, paths := range [][]string{namedAtPlace, atPlace} {
		if len(paths) > 0 {
			return paths
		}
	}
	return named
}

func (d *draft) judgeWhole(whole string) {
	row, classed := d.rowFor(whole)
	isFound := d.spokenFor[report.Everything] != unclaimed
	switch {
	case classed && row.Effect == attribute.Unjudged:
		d.leaveUnjudged(report.Everything, row.Text)
	case classed:
		d.apply(row, plan.Edit{Path: report.Everything}, isFound)
	case whole == attribute.Created:
		d.leaveUnjudged(report.Everything, "This release of cattleguard does not know this resource type.")
	case !d.doubt(report.Everything) && !isFound:
		d.leaveUnjudged(report.Everything, "No rule knows what else is deleted with this object.")
	}
}

// judgeFirstValue looks only for what nobody has read: what changing an attribute does says nothing about its first value.
func (d *draft) judgeFirstValue(edit plan.Edit) {
	switch row, classed := d.rowFor(edit.Path); {
	case !d.tables.Has(d.Type):
	case !classed:
		d.leaveUnjudged(edit.Path, "")
	case row.Effect == attribute.Unjudged && row.Content:
		d.leaveUnjudged(edit.Path, row.Text)
	case !d.isValueJudged(row, edit):
		d.leaveUnjudged(edit.Path, "")
	}
}

func (d *draft) judgeEdit(edit plan.Edit) {
	row, classed := d.rowFor(edit.Path)
	isListed := classed && row.Effect != attribute.Unjudged
	switch {
	case isListed:
		d.apply(row, edit, d.spokenFor[edit.Path] != unclaimed)
	case d.spokenFor[edit.Path] == exact && !row.Content:
		d.doubt(edit.Path)
	default:
		d.leaveUnjudged(edit.Path, row.Text)
	}
}

// isValueJudged takes a finding's word for a value outside the row's bounds, but not for content, of which it may have read a part.
func (d *draft) isValueJudged(row attribute.Row, edit plan.Edit) bool {
	return row.Holds(edit.Before, edit.After) || d.spokenFor[edit.Path] == exact && !row.Content
}

// apply lets a row say "no harm" only if it holds for the value, and every rule behind it answered safe.
// Any other effect happens whatever else does.
func (d *draft) apply(row attribute.Row, edit plan.Edit, isFound bool) {
	if !d.isValueJudged(row, edit) {
		d.leaveUnjudged(edit.Path, "")
	}
	d.doubt(edit.Path)
	_, inDoubt := d.unjudged[edit.Path]
	// A finding words the effect better, but machines still restart and a new object is still made.
	isReplaced := isFound && row.Effect != report.Restarts && edit.Path != report.Everything
	if isReplaced || row.Effect == report.None && (isFound || inDoubt) {
		return
	}
	d.add(report.Outcome{Effect: row.Effect, Text: row.Text, Idle: row.Idle}, edit.Path)
	d.Routine = append(d.Routine, Routine{row, edit.Item})
}

// doubt lists an attribute as not judged if a rule behind it is off or unverified, and reports whether one is.
func (d *draft) doubt(path string) (found bool) {
	for _, answer := range d.Answers {
		if path != report.Everything && !answer.Scope.Covers(path) {
			continue
		}
		switch {
		case answer.Verdict == engine.Off && answer.Rule.IsBuiltIn():
			d.leaveUnjudged(path, fmt.Sprintf("The rule %s is off.", answer.Rule.ID))
			found = true
		case answer.Verdict == engine.Unverified:
			if _, listed := d.unjudged[path]; !listed {
				d.unjudged[path] = false
			}
			found = true
		}
	}
	return found
}

// addBeside goes to the edits at the override's attribute. Of a new object, and where no edit is there, it is about the whole.
func (d *draft) addBeside(override engine.Override) {
	var paths []string
	for _, edit := range d.Edits {
		if d.Action == plan.Update && plan.Overlap(override.Attribute, edit.Path) {
			paths = append(paths, edit.Path)
		}
	}
	if paths == nil {
		paths = []string{report.Everything}
	}
	row := override.Row
	if row.Text = cmp.Or(override.Detail, row.Text); row.Effect != attribute.Unjudged {
		d.add(report.Outcome{Effect: row.Effect, Text: row.Text}, paths...)
		d.Routine = append(d.Routine, Routine{Row: row})
		return
	}
	for _, path := range paths {
		d.leaveUnjudged(path, row.Text)
	}
}

// rowFor takes the override that is nearest to the path, or else the table's row.
func (d *draft) rowFor(path string) (attribute.Row, bool) {
	var nearest *engine.Override
	for i, override := range d.Overrides {
		applies := !override.Beside && plan.Overlap(override.Attribute, path) && len(override.Attribute) <= len(path)
		if applies && (nearest == nil || len(override.Attribute) > len(nearest.Attribute)) {
			nearest = &d.Overrides[i]
		}
	}
	if nearest != nil {
		row := nearest.Row
		row.Text = cmp.Or(nearest.Detail, row.Text)
		return row, true
	}
	return d.tables.Find(d.Type, path)
}

func (d *draft) leaveUnjudged(path, reason string) {
	d.unjudged[path] = true
	if reason != "" && !slices.Contains(d.Reasons, reason) {
		d.Reasons = append(d.Reasons, reason)
	}
}

func (d *draft) add(outcome report.Outcome, paths ...string) {
	at := slices.IndexFunc(d.Effects, func(o report.Outcome) bool { return o.Effect == outcome.Effect && o.Text == outcome.Text })
	if at < 0 {
		at, d.Effects = len(d.Effects), append(d.Effects, outcome)
	}
	d.Effects[at].Attributes = append(d.Effects[at].Attributes, paths...)
}

func (d *draft) entry() Entry {
	slices.SortStableFunc(d.Effects, func(a, b report.Outcome) int { return a.Effect.Rank() - b.Effect.Rank() })
	for i, outcome := range d.Effects {
		slices.Sort(outcome.Attributes)
		d.Effects[i].Attributes = slices.Compact(outcome.Attributes)
	}
	for path, isUnjudged := range d.unjudged {
		if d.Unjudged = append(d.Unjudged, path); !isUnjudged {
			d.Unchecked = append(d.Unchecked, path)
		}
	}
	slices.Sort(d.Unjudged)
	slices.Sort(d.Unchecked)
	return d.Entry
}
