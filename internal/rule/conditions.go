package rule

import (
	"reflect"
	"slices"

	"github.com/cattleguard/cattleguard/internal/plan"
)

// changeConditions are the values of a trigger's when. They spare a usual change the lookups inside its cluster.
var changeConditions = map[string]func(*plan.Change) bool{"machines go": machinesGo, "restarts drain": restartsDrain}

func (t Trigger) isMetBy(change *plan.Change) bool {
	return t.When == "" || changeConditions[t.When](change)
}

// machinesGo is false where every pool keeps its machines as they are made.
func machinesGo(change *plan.Change) bool {
	sides := change.Pools()
	return slices.ContainsFunc(sides.Before, func(old *plan.Pool) bool {
		return !slices.ContainsFunc(sides.After, func(kept *plan.Pool) bool {
			return kept.Key == old.Key && kept.Count >= old.Count && isMadeAlike(old, kept)
		})
	})
}

func isMadeAlike(a, b *plan.Pool) bool {
	if a.Machines != nil && b.Machines != nil {
		return a.Machines.Kind == b.Machines.Kind && a.Machines.Config == b.Machines.Config
	}
	return reflect.DeepEqual(a.Template, b.Template)
}

var drainSwitches = [][]string{
	{"rke_config", "upgrade_strategy", "control_plane_drain_options", "enabled"},
	{"rke_config", "upgrade_strategy", "worker_drain_options", "enabled"},
	{"rke2_config", "upgrade_strategy", "drain_server_nodes"},
	{"rke2_config", "upgrade_strategy", "drain_worker_nodes"},
	{"k3s_config", "upgrade_strategy", "drain_server_nodes"},
	{"k3s_config", "upgrade_strategy", "drain_worker_nodes"},
}

func restartsDrain(change *plan.Change) bool {
	return slices.ContainsFunc(drainSwitches, func(path []string) bool { return isOn(change.After, path) })
}

// isOn follows a path through blocks, each of which a plan has as a list of one.
func isOn(values map[string]any, path []string) bool {
	if len(path) == 1 {
		return values[path[0]] == true
	}
	blocks, _ := values[path[0]].([]any)
	return slices.ContainsFunc(blocks, func(block any) bool {
		inner, _ := block.(map[string]any)
		return isOn(inner, path[1:])
	})
}
