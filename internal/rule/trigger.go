package rule

import (
	"path"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/plan"
)

// Trigger selects the changes that a rule judges, and says what judging them takes.
// docs/policies.md is the reference for rule authors.
type Trigger struct {
	// Plan selects a whole plan in place of changes.
	Plan  string   `json:"plan"`
	Types []string `json:"types"`
	// Others selects a kind of other providers' resources in place of types. Only built-in rules get the facts about those.
	Others string `json:"others"`
	// Actions defaults to those that touch the object.
	Actions []plan.Action `json:"actions"`
	// Changed requires one of these paths to differ; Has one of these attributes to be set.
	Changed []string `json:"changed"`
	Has     []string `json:"has"`
	// When names a further condition on the change.
	When string `json:"when"`
	// Reads are the paths that must be readable. It defaults to Changed.
	Reads []string `json:"reads"`

	// Subject is the lookup that must hold the changed object.
	Subject string `json:"subject"`
	// Lookups must be whole. LookupsByID may be partial: the rule reports an object that it misses.
	Lookups     []string `json:"lookups"`
	LookupsByID []string `json:"lookups_by_id"`
	// Evidence lookups add detail to a verdict that does not rest on them.
	Evidence []string `json:"evidence"`
	// NewFields are the lookups whose added fields the rule reads. An older snapshot lacks those.
	NewFields []string `json:"new_fields"`
	// Advisory makes whatever this trigger cannot check not block. Built-in rules keep it for predicting a refusal.
	Advisory bool `json:"advisory"`
	// Later marks a check for a harm that an earlier release did not make. Want of data does not block it, but a server that fails does.
	Later bool `json:"later"`
}

var planConditions = map[string]func(*plan.Plan) bool{
	"errored":  func(p *plan.Plan) bool { return p.Errored },
	"deferred": func(p *plan.Plan) bool { return len(p.Deferred) > 0 },
}

var touching = []plan.Action{plan.Create, plan.Update, plan.Delete, plan.Replace}

func (t Trigger) allLookups() []string {
	return append(t.needed(), t.Evidence...)
}

// needed lists the lookups that the verdict rests on.
func (t Trigger) needed() []string {
	names := slices.Concat(t.Lookups, t.LookupsByID, t.NewFields)
	if t.Subject != "" {
		return append([]string{t.Subject}, names...)
	}
	return names
}

// Scope is the part of a change that a rule judges.
type Scope struct {
	// Paths are those that its triggers name. With Whole, it judges every other attribute too.
	Paths []string
	Whole bool
}

// Names is true if a trigger names the attribute, a block that holds it, or a key in it.
func (s Scope) Names(attribute string) bool {
	return slices.ContainsFunc(s.Paths, func(path string) bool { return plan.Overlap(path, attribute) })
}

// Covers is true if the rule judges the attribute.
func (s Scope) Covers(attribute string) bool {
	return s.Whole || s.Names(attribute)
}

func (s Scope) with(t *Trigger) Scope {
	return Scope{Paths: slices.Concat(s.Paths, t.Changed, t.Reads), Whole: s.Whole || t.Changed == nil}
}

// ScopeFor is what the rule judges of any update of a type.
func (r *Rule) ScopeFor(resourceType string) (scope Scope) {
	for i := range r.Triggers {
		if t := &r.Triggers[i]; t.judges(resourceType) && slices.Contains(t.actions(), plan.Update) {
			scope = scope.with(t)
		}
	}
	return scope
}

func (t Trigger) actions() []plan.Action {
	if t.Actions == nil {
		return touching
	}
	return t.Actions
}

func (t Trigger) judges(resourceType string) bool {
	return slices.ContainsFunc(t.Types, func(pattern string) bool {
		matched, _ := path.Match(pattern, resourceType)
		return matched
	})
}

func (t Trigger) selects(change *plan.Change) bool {
	isSet := func(name string) bool { return isSet(change.Before[name]) || isSet(change.After[name]) }
	differs := func(path string) bool {
		return change.Changed[path] || opaqueAt(change, path) != "" || editsFlag(change, path)
	}
	return slices.Contains(t.actions(), change.Action) &&
		(t.Changed == nil || slices.ContainsFunc(t.Changed, differs)) &&
		(t.Has == nil || slices.ContainsFunc(t.Has, isSet)) && t.isMetBy(change)
}

// editsFlag is for a path that ends in one flag of a list such as kube-apiserver-arg, which only the edits tell apart.
func editsFlag(change *plan.Change, path string) bool {
	return strings.Contains(path, "-arg.") && slices.ContainsFunc(change.Edits, func(edit plan.Edit) bool { return edit.Path == path && !edit.New })
}

func isSet(value any) bool {
	if items, isList := value.([]any); isList {
		return len(items) > 0
	}
	return value != nil && value != ""
}

// opaqueAt returns the first unreadable path at, above or below path.
func opaqueAt(change *plan.Change, path string) (found string) {
	for opaque := range change.Opaque {
		if plan.Overlap(opaque, path) && (found == "" || opaque < found) {
			found = opaque
		}
	}
	return found
}
