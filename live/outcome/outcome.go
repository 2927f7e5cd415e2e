// Package outcome works out what an apply did, from what the server held before and after it.
package outcome

import (
	"maps"
	"slices"
)

// Outcome is what an apply did. Objects go by their Terraform address, or by the name that a scenario watches them under.
type Outcome struct {
	// Errors are Terraform's. With any, the apply was refused.
	Errors  []string `json:"errors,omitempty"`
	Created []string `json:"created,omitempty"`
	Gone    []string `json:"gone,omitempty"`
	// Erased lists each object's fields that are no longer set, and Set gives those with a new value.
	Erased map[string][]string          `json:"erased,omitempty"`
	Set    map[string]map[string]string `json:"set,omitempty"`
	// Pools has the pools that changed, as CLUSTER/POOL.
	Pools map[string]PoolChange `json:"pools,omitempty"`
	// Stalled has the clusters that Rancher stopped reconciling, each with Rancher's reason.
	Stalled map[string]string `json:"stalled,omitempty"`
	// Pending lists the addresses that the next plan still wants to change.
	Pending []string `json:"pending,omitempty"`
	// Releases has what Helm did for each app, where it stands in for Rancher's pod.
	Releases map[string]Release `json:"releases,omitempty"`
	// Observed has the lines that the scenario's observe.sh printed.
	Observed []string `json:"observed,omitempty"`
}

// PoolChange is what happened to a pool's machine deployment.
type PoolChange struct {
	From int `json:"from"`
	To   int `json:"to"`
	// Rebuilt means that it has a new machine template.
	Rebuilt bool `json:"rebuilt,omitempty"`
}

// Machines counts what Cluster API does about the pools' changes.
type Machines struct {
	Added   int `json:"added"`
	Removed int `json:"removed"`
	Rebuilt int `json:"rebuilt"`
}

// Refused is true if the apply failed.
func (o Outcome) Refused() bool { return len(o.Errors) > 0 }

// Machines adds up the pools. A machine that is added or removed is not also rebuilt.
func (o Outcome) Machines() (total Machines) {
	for _, pool := range o.Pools {
		total.Added += max(pool.To-pool.From, 0)
		total.Removed += max(pool.From-pool.To, 0)
		if pool.Rebuilt {
			total.Rebuilt += min(pool.From, pool.To)
		}
	}
	return total
}

// Between compares two readings of the server.
func Between(before, after World) Outcome {
	o := Outcome{
		Erased: map[string][]string{}, Set: map[string]map[string]string{}, Stalled: map[string]string{},
		Pools: poolChanges(before.Pools, after.Pools),
	}
	for path, now := range after.Objects {
		was := before.Objects[path]
		if was.UID != now.UID {
			o.Created = append(o.Created, now.Name)
		}
		if now.Stall != "" && was.Stall == "" {
			o.Stalled[now.Name] = now.Stall
		}
	}
	for path, was := range before.Objects {
		now := after.Objects[path]
		if was.UID != now.UID {
			o.Gone = append(o.Gone, was.Name)
			continue
		}
		if erased := was.Fields.missingFrom(now.Fields); len(erased) > 0 {
			o.Erased[was.Name] = erased
		}
		if set := now.Fields.newSince(was.Fields); len(set) > 0 {
			o.Set[was.Name] = set
		}
	}
	slices.Sort(o.Created)
	slices.Sort(o.Gone)
	return o
}

func poolChanges(before, after map[string]Pool) map[string]PoolChange {
	changes := map[string]PoolChange{}
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after)) {
		was, existed := before[name]
		now, exists := after[name]
		if was != now {
			changes[name] = PoolChange{From: was.Replicas, To: now.Replicas, Rebuilt: existed && exists && was.Template != now.Template}
		}
	}
	return changes
}
