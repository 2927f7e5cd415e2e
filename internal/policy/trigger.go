package policy

import (
	"path"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// Trigger selects the changes that a rule judges, and says what judging them takes.
// docs/policies.md is the reference for rule authors.
type Trigger struct {
	// Plan selects a whole plan in place of changes.
	Plan  string   `json:"plan"`
	Types []string `json:"types"`
	// Actions defaults to those that touch the object.
	Actions []plan.Action `json:"actions"`
	// Changed requires one of these paths to differ; Has one of these attributes to be set.
	Changed []string `json:"changed"`
	Has     []string `json:"has"`
	// Reads are the paths that must be readable. It defaults to Changed.
	Reads []string `json:"reads"`

	// Subject is the lookup that must hold the changed object.
	Subject string `json:"subject"`
	// Lookups must be whole. LookupsByID may be partial: the rule reports an object that it misses.
	Lookups     []string `json:"lookups"`
	LookupsByID []string `json:"lookups_by_id"`
	// Evidence lookups add detail to a verdict that does not rest on them.
	Evidence []string `json:"evidence"`
}

var planConditions = map[string]func(*plan.Plan) bool{
	"errored":  func(p *plan.Plan) bool { return p.Errored },
	"deferred": func(p *plan.Plan) bool { return len(p.Deferred) > 0 },
}

var touching = []plan.Action{plan.Create, plan.Update, plan.Delete, plan.Replace}

func (t Trigger) allLookups() []string {
	names := slices.Concat(t.Lookups, t.LookupsByID, t.Evidence)
	if t.Subject != "" {
		names = append(names, t.Subject)
	}
	return names
}

func (t Trigger) judges(resourceType string) bool {
	return slices.ContainsFunc(t.Types, func(pattern string) bool {
		matched, _ := path.Match(pattern, resourceType)
		return matched
	})
}

func (t Trigger) selects(change *plan.Change) bool {
	actions := t.Actions
	if actions == nil {
		actions = touching
	}
	isSet := func(name string) bool { return isSet(change.Before[name]) || isSet(change.After[name]) }
	differs := func(path string) bool { return change.Changed[path] || opaqueAt(change, path) != "" }
	return slices.Contains(actions, change.Action) &&
		(t.Changed == nil || slices.ContainsFunc(t.Changed, differs)) &&
		(t.Has == nil || slices.ContainsFunc(t.Has, isSet))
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
		overlaps := opaque == path || strings.HasPrefix(opaque, path+".") || strings.HasPrefix(path, opaque+".")
		if overlaps && (found == "" || opaque < found) {
			found = opaque
		}
	}
	return found
}

// match is one change that one trigger selects. For a whole plan the change is empty.
type match struct {
	trigger *Trigger
	change  *plan.Change
}

// Task is a rule that a plan triggers, with the changes that do.
type Task struct {
	Rule    *Rule
	matches []match
}

// Tasks returns the rules that the plan triggers, in the order given.
func Tasks(rules []*Rule, p *plan.Plan) []Task {
	byType := changesByType(p.Changes)
	types := sortedKeys(byType)
	var tasks []Task
	for _, rule := range rules {
		task := Task{Rule: rule}
		for i := range rule.Triggers {
			trigger := &rule.Triggers[i]
			if trigger.Plan != "" && planConditions[trigger.Plan](p) {
				task.matches = append(task.matches, match{trigger, &plan.Change{}})
			}
			for _, resourceType := range types {
				if trigger.judges(resourceType) {
					task.add(trigger, byType[resourceType])
				}
			}
		}
		if len(task.matches) > 0 || len(rule.Triggers) == 0 && (rule.conftest == "" || p.Whole != nil) {
			tasks = append(tasks, task)
		}
	}
	return tasks
}

func (t *Task) add(trigger *Trigger, changes []*plan.Change) {
	for _, change := range changes {
		if trigger.selects(change) {
			t.matches = append(t.matches, match{trigger, change})
		}
	}
}

func changesByType(changes []*plan.Change) map[string][]*plan.Change {
	byType := map[string][]*plan.Change{}
	for _, change := range changes {
		byType[change.Type] = append(byType[change.Type], change)
	}
	return byType
}

// Requests lists the live state that the tasks read, each lookup once.
func Requests(tasks []Task) []rancher.Request {
	byKey := map[string]rancher.Request{}
	for _, task := range tasks {
		for _, m := range task.matches {
			for _, name := range m.trigger.allLookups() {
				if request, ok := requestFor(name, m.change); ok {
					byKey[request.Key()] = request
				}
			}
		}
	}
	// Any live state is only good once the server has said who it is.
	if len(byKey) > 0 {
		byKey[rancher.Settings] = rancher.Request{Name: rancher.Settings}
	}
	requests := make([]rancher.Request, 0, len(byKey))
	for _, key := range sortedKeys(byKey) {
		requests = append(requests, byKey[key])
	}
	return requests
}

// requestFor scopes a lookup to a change. It fails where the scope is not known until apply.
func requestFor(name string, change *plan.Change) (rancher.Request, bool) {
	request := rancher.Request{Name: name}
	switch lookup, _ := rancher.Find(name); lookup.Scope {
	case rancher.Management:
		return request, true
	case rancher.PerCluster:
		request.Scope = change.Cluster
	case rancher.PerKind:
		kind, _ := change.Before["kind"].(string)
		request.Scope = strings.ToLower(kind)
	}
	return request, request.Scope != ""
}
