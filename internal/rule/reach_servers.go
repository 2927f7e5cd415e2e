package rule

import (
	"slices"

	"github.com/cattleguard/cattleguard/internal/membership"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// clustersOfNodes gives the cluster of each of other providers' servers that is one of Rancher's nodes.
func clustersOfNodes(plans []*plan.Plan, lists map[string]rancher.List) map[Ref][]string {
	found := map[Ref][]string{}
	for _, member := range membership.Of(plans, lists) {
		if member.Cluster != nil && member.Node() != "" {
			found[RefOf(member.Plan, &member.Change)] = []string{member.Cluster.ID}
		}
	}
	return found
}

// reachingNodes scopes the lookups of the task's servers to the clusters that they are nodes of.
func (t Task) reachingNodes(lists map[string]rancher.List) Task {
	var found map[Ref][]string
	for i, m := range t.matches {
		if m.trigger.Others == "" || !m.trigger.looksInside() {
			continue
		}
		if found == nil {
			found, t.matches = clustersOfNodes(t.all, lists), slices.Clone(t.matches)
		}
		t.matches[i].users = found[RefOf(m.plan, m.change)]
	}
	return t
}
