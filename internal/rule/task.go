package rule

import (
	"strings"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// Ref names a change in a world: its plan's index, and its place in that plan. The address is empty for a whole plan.
type Ref struct {
	Plan    int    `json:"plan"`
	Address string `json:"address"`
	Deposed string `json:"deposed"`
}

// RefOf names a change of the plan with that index.
func RefOf(index int, change *plan.Change) Ref {
	return Ref{index, change.Address, change.Deposed}
}

// match is one change that one trigger selects. For a whole plan the change is empty.
type match struct {
	trigger *Trigger
	plan    int
	change  *plan.Change
}

// Task is a rule to evaluate, with the changes that trigger it.
type Task struct {
	Rule *Rule
	// Plans are the indexes of the plans that trigger it. A built-in rule judges them together, in
	// the world that all the plans leave. A team's rule has a task for each.
	Plans   []int
	matches []match
}

// Size is the number of changes that the task judges.
func (t Task) Size() int {
	return len(t.matches)
}

// Tasks returns the rules that the plans trigger, in the order given. A plan does not trigger one that is off for it.
func Tasks(rules []*Rule, plans []*plan.Plan, isOff func(rule *Rule, plan int) bool) []Task {
	byType := make([]map[string][]*plan.Change, len(plans))
	for i, p := range plans {
		byType[i] = ChangesByType(p.Changes)
	}
	var tasks []Task
	for _, rule := range rules {
		first := len(tasks)
		for i, p := range plans {
			matches := rule.matches(i, p, byType[i])
			runsAlways := len(rule.Triggers) == 0 && (rule.Conftest == "" || p.Whole != nil)
			if len(matches) == 0 && !runsAlways || isOff != nil && isOff(rule, i) {
				continue
			}
			if len(tasks) == first || !rule.IsBuiltIn() {
				tasks = append(tasks, Task{Rule: rule})
			}
			task := &tasks[len(tasks)-1]
			task.Plans, task.matches = append(task.Plans, i), append(task.matches, matches...)
		}
	}
	return tasks
}

func (r *Rule) matches(index int, p *plan.Plan, byType map[string][]*plan.Change) (matches []match) {
	types := sortedKeys(byType)
	for i := range r.Triggers {
		trigger := &r.Triggers[i]
		if trigger.Plan != "" && planConditions[trigger.Plan](p) {
			matches = append(matches, match{trigger, index, &plan.Change{}})
		}
		for _, resourceType := range types {
			if !trigger.judges(resourceType) {
				continue
			}
			for _, change := range byType[resourceType] {
				if trigger.selects(change) {
					matches = append(matches, match{trigger, index, change})
				}
			}
		}
	}
	return matches
}

// ChangesByType keeps the order within each type.
func ChangesByType(changes []*plan.Change) map[string][]*plan.Change {
	byType := map[string][]*plan.Change{}
	for _, change := range changes {
		byType[change.Type] = append(byType[change.Type], change)
	}
	return byType
}

// Requests lists the live state that the tasks read, each lookup once.
func Requests(tasks ...Task) []rancher.Request {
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
