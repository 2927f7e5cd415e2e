package collect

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

// fleet knows clusters by the names and labels that the configuration goes by.
type fleet struct {
	live    rancher.List
	planned map[engine.Cluster][]*plan.Change
}

// Requests lists the live state that the stacks' settings for clusters need.
func Requests(stacks []*stack.Stack) []rancher.Request {
	isChange := func(c *plan.Change) bool { return c.IsRancher() && c.Action != plan.NoOp }
	if slices.ContainsFunc(stacks, func(s *stack.Stack) bool {
		return len(s.Config.Clusters) > 0 && slices.ContainsFunc(s.Plan.Changes, isChange)
	}) {
		return []rancher.Request{{Name: rancher.Settings}, {Name: rancher.Clusters}}
	}
	return nil
}

func newFleet(stacks []*stack.Stack, live rancher.List) fleet {
	f := fleet{live, map[engine.Cluster][]*plan.Change{}}
	for _, s := range stacks {
		for _, change := range s.Plan.Changes {
			if change.Type == "rancher2_cluster" || change.Type == "rancher2_cluster_v2" {
				key := identity(engine.Cluster{ID: cmp.Or(known(change.Before["cluster_v1_id"]), change.ID), Name: known(change.After["name"])})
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
func (f fleet) describe(cluster engine.Cluster) (states []config.Cluster) {
	onServer, seen := f.live.Items[cluster.ID]
	live := config.Cluster{Name: known(onServer["name"]), Labels: map[string]string{}, Unread: !seen || f.live.Outdated}
	addLabels(&live, onServer["labels"])
	// A rule that knows no name gives the id.
	if live.Name == "" && (cluster.Name != cluster.ID || cluster.ID == "local") {
		live.Name = known(cluster.Name)
	}
	changes := f.planned[identity(cluster)]
	if len(changes) == 0 {
		return []config.Cluster{live}
	}
	for _, change := range changes {
		now := config.Cluster{Name: cmp.Or(live.Name, known(change.Before["name"])), Labels: map[string]string{}}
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

func afterApply(now config.Cluster, change *plan.Change) config.Cluster {
	later := config.Cluster{Name: known(change.After["name"]), Labels: maps.Clone(now.Labels)}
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
		if cluster.Labels[key] = known(value); value == plan.Unknown {
			delete(cluster.Labels, key)
			cluster.Unread = true
		}
	}
}

func known(value any) string {
	if text, _ := value.(string); text != plan.Unknown {
		return text
	}
	return ""
}
