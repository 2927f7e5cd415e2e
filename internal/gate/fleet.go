package gate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// Fleet knows clusters by the names and labels that the configuration goes by.
type Fleet struct {
	live    rancher.List
	planned map[engine.Cluster][]*plan.Change
}

// Requests lists the live state that the stacks' settings for clusters need.
func Requests(stacks []*stack.Stack) []rancher.Request {
	if slices.ContainsFunc(stacks, func(s *stack.Stack) bool {
		return len(s.Config.Clusters) > 0 && slices.ContainsFunc(s.Plan.Changes, (*plan.Change).IsAccounted)
	}) {
		return []rancher.Request{{Name: rancher.Settings}, {Name: rancher.Clusters}}
	}
	return nil
}

// NewFleet joins the clusters on a server to those in its stacks.
func NewFleet(stacks []*stack.Stack, live rancher.List) Fleet {
	f := Fleet{live, map[engine.Cluster][]*plan.Change{}}
	for _, s := range stacks {
		for _, change := range s.Plan.Changes {
			if change.Type == "rancher2_cluster" || change.Type == "rancher2_cluster_v2" {
				key := identity(engine.Cluster{ID: cmp.Or(plan.Known(change.Before["cluster_v1_id"]), change.ID), Name: plan.Known(change.After["name"])})
				f.planned[key] = append(f.planned[key], change)
			}
		}
	}
	return f
}

// identity is a cluster's id or, until it has one, its name.
func identity(cluster engine.Cluster) engine.Cluster {
	if cluster.ID != "" {
		cluster.Name = ""
	}
	return cluster
}

// describe gives a cluster as it is and as the run leaves it, so that a change cannot relabel its way out.
func (f Fleet) describe(cluster engine.Cluster) (states []config.Cluster) {
	onServer, seen := f.live.Items[cluster.ID]
	live := config.Cluster{Name: plan.Known(onServer["name"]), Labels: map[string]string{}, Unread: !seen || f.live.Outdated}
	addLabels(&live, onServer["labels"])
	// A rule that knows no name gives the id.
	if live.Name == "" && (cluster.Name != cluster.ID || cluster.ID == "local") {
		live.Name = plan.Known(cluster.Name)
	}
	changes := f.planned[identity(cluster)]
	if len(changes) == 0 {
		return []config.Cluster{live}
	}
	for _, change := range changes {
		now := config.Cluster{Name: cmp.Or(live.Name, plan.Known(change.Before["name"])), Labels: map[string]string{}}
		addLabels(&now, change.Before["labels"])
		maps.Copy(now.Labels, live.Labels)
		if change.Before != nil {
			states = append(states, now)
		}
		if change.After != nil {
			states = append(states, afterApply(now, change))
		}
	}
	return states
}

// all describes every cluster. Where the server's list is not whole, one with no name stands for the rest.
func (f Fleet) all() (states []config.Cluster) {
	for _, id := range slices.Sorted(maps.Keys(f.live.Items)) {
		states = append(states, f.describe(engine.Cluster{ID: id})...)
	}
	for cluster := range f.planned {
		if f.live.Items[cluster.ID] == nil {
			states = append(states, f.describe(cluster)...)
		}
	}
	if f.live.Status != rancher.OK {
		states = append(states, config.Cluster{Unread: true})
	}
	return states
}

func (f Fleet) whyUnread() string {
	if f.live.Outdated {
		return "the snapshot has no cluster labels; take a new one"
	}
	return cmp.Or(f.live.Reason, "its name or labels are neither on the server nor in the plan")
}

func afterApply(now config.Cluster, change *plan.Change) config.Cluster {
	later := config.Cluster{Name: plan.Known(change.After["name"]), Labels: maps.Clone(now.Labels)}
	// Labels that the configuration does not set are unknown in a plan, and stay as they are.
	if _, configured := change.Config["labels"]; change.After["labels"] == plan.Unknown && !configured {
		return later
	}
	before, _ := change.Before["labels"].(map[string]any)
	for key := range before {
		delete(later.Labels, key)
	}
	addLabels(&later, change.After["labels"])
	return later
}

func addLabels(cluster *config.Cluster, values any) {
	labels, isMap := values.(map[string]any)
	cluster.Unread = cluster.Unread || values != nil && !isMap
	for key, value := range labels {
		if cluster.Labels[key] = plan.Known(value); value == plan.Unknown {
			delete(cluster.Labels, key)
			cluster.Unread = true
		}
	}
}
