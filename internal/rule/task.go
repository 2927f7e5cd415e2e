package rule

import (
	"slices"
	"strings"
	"sync"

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
	// users are the clusters that use the changed object, where it lives in none.
	users []string
}

// Task is a rule to evaluate, with the changes that trigger it.
type Task struct {
	Rule *Rule
	// Plans are the indexes of the plans that trigger it. A built-in rule judges them together, in
	// the world that all the plans leave. A team's rule has a task for each.
	Plans   []int
	matches []match
	// all has every plan of the run.
	all []*plan.Plan
}

// Size is the number of changes that the task judges.
func (t Task) Size() int {
	return len(t.matches)
}

// Selected gives the changes that the task's triggers chose, each with the part of it that they judge.
func (t Task) Selected() map[Ref]Scope {
	scopes := make(map[Ref]Scope, len(t.matches))
	for _, m := range t.matches {
		if ref := RefOf(m.plan, m.change); ref.Address != "" {
			scopes[ref] = scopes[ref].with(m.trigger)
		}
	}
	return scopes
}

// Tasks returns the rules that the plans trigger, in the order given, less each rule that skip leaves out for a plan.
func Tasks(rules []*Rule, plans []*plan.Plan, skip func(rule *Rule, plan int) bool) []Task {
	byType := make([]map[string][]*plan.Change, len(plans))
	for i, p := range plans {
		byType[i] = ChangesByType(p.Changes)
	}
	var tasks []Task
	for _, rule := range rules {
		first := len(tasks)
		for i, p := range plans {
			if skip != nil && skip(rule, i) {
				continue
			}
			matches := rule.matches(i, p, byType[i])
			runsAlways := len(rule.Triggers) == 0 && (rule.Conftest == "" || p.Whole != nil)
			if len(matches) == 0 && !runsAlways {
				continue
			}
			if len(tasks) == first || !rule.IsBuiltIn() {
				tasks = append(tasks, Task{Rule: rule, all: plans})
			}
			task := &tasks[len(tasks)-1]
			task.Plans, task.matches = append(task.Plans, i), append(task.matches, matches...)
		}
	}
	planned := sync.OnceValue(func() users { return plannedUsers(byType) })
	for i, task := range tasks {
		tasks[i] = task.reaching(planned)
	}
	return tasks
}

func (r *Rule) matches(index int, p *plan.Plan, byType map[string][]*plan.Change) (matches []match) {
	types := sortedKeys(byType)
	for i := range r.Triggers {
		trigger := &r.Triggers[i]
		if trigger.Plan != "" && planConditions[trigger.Plan](p) {
			matches = append(matches, match{trigger: trigger, plan: index, change: &plan.Change{}})
		}
		for _, change := range trigger.othersIn(p) {
			matches = append(matches, match{trigger: trigger, plan: index, change: change})
		}
		for _, resourceType := range types {
			if !trigger.judges(resourceType) {
				continue
			}
			for _, change := range byType[resourceType] {
				if trigger.selects(change) {
					matches = append(matches, match{trigger: trigger, plan: index, change: change})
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
				requests, _ := m.requests(name)
				for _, request := range requests {
					earlier, repeated := byKey[request.Key()]
					// A team's rule may look at the status of any list that it names.
					request.Detail = task.Rule.IsBuiltIn() && !slices.Contains(m.trigger.needed(), name) && (earlier.Detail || !repeated)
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

// requests scopes a lookup to the change. It fails where the scope is not known until apply.
func (m match) requests(name string) (requests []rancher.Request, scoped bool) {
	lookup, _ := rancher.Find(name)
	if lookup.Scope == rancher.Management {
		return []rancher.Request{{Name: name}}, true
	}
	scopes := m.scopes(lookup.Scope)
	if lookup.Scope == rancher.PerCluster {
		for _, telling := range usersIn[m.change.Type] {
			requests = append(requests, rancher.Request{Name: telling})
		}
	}
	if slices.Contains(scopes, "") {
		return nil, false
	}
	for _, scope := range scopes {
		requests = append(requests, rancher.Request{Name: name, Scope: scope})
	}
	return requests, true
}

// scopes has "" for a scope that cannot be told.
func (m match) scopes(scope rancher.Scope) []string {
	switch change := m.change; {
	case scope == rancher.PerKind && change.Type == "rancher2_cluster_v2":
		kinds := change.Pools().After.ConfigKinds()
		for i, kind := range kinds {
			kinds[i] = strings.ToLower(kind)
		}
		return kinds
	case scope == rancher.PerKind:
		return []string{strings.ToLower(plan.Known(change.Before["kind"]))}
	case scope == rancher.PerDistribution && strings.Contains(plan.Known(change.After["kubernetes_version"]), "k3s"):
		return []string{"k3s"}
	case scope == rancher.PerDistribution:
		return []string{"rke2"}
	case scope == rancher.PerNamespace:
		return change.DataNamespaces()
	case scope == rancher.PerRepository:
		cluster, repository := plan.Known(change.After["cluster_id"]), plan.Known(change.After["repo_name"])
		if cluster == "" || repository == "" {
			return []string{""}
		}
		return []string{cluster + "/" + repository}
	}
	return m.clusters()
}
