package collect

import (
	"cmp"
	"slices"

	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// clusterAccount is a cluster's row, and the routine effects that decide which machines restart.
type clusterAccount struct {
	report.Cluster
	routine []routine
}

type clusterAccounts struct {
	*world
	byKey map[string]*clusterAccount
}

func (a clusterAccounts) of(cluster engine.Cluster) *clusterAccount {
	key := cmp.Or(cluster.ID, "/"+cluster.Name)
	if a.byKey[key] == nil {
		a.byKey[key] = &clusterAccount{Cluster: report.Cluster{ID: a.name(cluster.ID), Name: a.name(cluster.Name)}}
	}
	// Only some lookups have a cluster's name.
	if row := a.byKey[key]; row.Name == row.ID {
		row.Name = a.name(cluster.Name)
	}
	return a.byKey[key]
}

// addAccount lists every change with its effects, and every cluster with its worst.
func (w *world) addAccount(account engine.Account, entries []*entry, unchecked map[rule.Ref][]string) {
	clusters, findings := clusterAccounts{w, map[string]*clusterAccount{}}, map[rule.Ref][]*entry{}
	for _, e := range entries {
		if e.found.Effect == "" {
			continue
		}
		findings[e.found.Ref] = append(findings[e.found.Ref], e)
		for _, cluster := range e.clusters {
			if !e.hidden && e.found.Effect != report.None {
				clusters.of(cluster).Worsen(report.Harm{Effect: e.found.Effect, Text: e.rule.Title, Severity: e.finding.Severity, Size: e.found.Size})
			}
		}
	}
	particulars := w.particulars(account)
	for i, s := range w.stacks {
		for _, change := range s.Plan.Changes {
			if change.Action == plan.NoOp || !change.IsRancher() {
				continue
			}
			ref := rule.RefOf(i, change)
			j := &judged{change: change, settings: s.Config, findings: findings[ref], unchecked: unchecked[ref], particular: particulars[ref]}
			j.Stack, j.Address, j.Action = s.Name, w.Vault.Display(change.Address), string(change.Action)
			if j.goneWithCluster {
				j.add(report.Destroys, "It goes with its cluster.", report.Everything)
			} else {
				w.judge(j)
			}
			w.Report.Changes = append(w.Report.Changes, j.Change)
			for _, cluster := range w.clusters[ref] {
				clusters.of(cluster).takeIn(j)
			}
		}
		for _, other := range s.Plan.Others.Destroyed {
			w.Report.Changes = append(w.Report.Changes, report.Change{
				Stack: s.Name, Address: w.Vault.Display(other.Address), Action: string(other.Action), Unjudged: []string{report.Everything}, OtherProvider: true,
			})
		}
	}
	for _, version := range account.Versions {
		clusters.of(version.Cluster).Version = &report.Upgrade{From: w.name(version.From), To: w.name(version.To)}
	}
	for _, pool := range account.Pools {
		clusters.of(pool.Cluster).count(pool)
	}
	for _, cluster := range clusters.byKey {
		cluster.Worsen(cluster.leastHarm())
		w.Report.Clusters = append(w.Report.Clusters, cluster.Cluster)
	}
}

// particular is what the account module knows of one change, and no table can.
type particular struct {
	goneWithCluster bool
	// same are the attributes whose change leaves every node with what it had.
	same []string
	// grant says who gets which role where.
	grant string
}

func (w *world) particulars(account engine.Account) map[rule.Ref]particular {
	all := map[rule.Ref]particular{}
	for _, ref := range account.GoneWithCluster {
		all[ref] = particular{goneWithCluster: true}
	}
	for _, each := range account.Same {
		all[each.Change] = particular{same: append(all[each.Change].same, each.Attribute)}
	}
	for _, each := range account.Grants {
		if w.changes[each.Change].Sealed == nil {
			all[each.Change] = particular{grant: w.Vault.Display(each.Text)}
		}
	}
	return all
}

func (c *clusterAccount) takeIn(j *judged) {
	c.routine, c.Unjudged = append(c.routine, j.routine...), c.Unjudged || len(j.Unjudged)+len(j.unchecked) > 0
	for _, row := range j.routine {
		if row.Effect != report.None {
			c.Worsen(report.Harm{Effect: row.Effect, Text: row.Text})
		}
	}
}

func (c *clusterAccount) count(pool engine.Pool) {
	c.Machines.Added += pool.Added
	c.Machines.Removed += pool.Removed
	c.Machines.Rebuilt += pool.Rebuilt
	if slices.ContainsFunc(c.routine, func(row routine) bool { return row.Restarts(row.item, pool.Key, pool.Roles) }) {
		c.Machines.Restarted += pool.Standing
	}
}

// leastHarm keeps a row true to its own counts, also where the rule that explains them is switched off.
func (c *clusterAccount) leastHarm() report.Harm {
	switch {
	case c.Machines.Removed > 0 && c.Severity == "":
		return report.Harm{Effect: report.Destroys, Text: "Machines are removed."}
	case c.Machines.Rebuilt > 0 && c.Severity == "":
		return report.Harm{Effect: report.Rebuilds, Text: "Machines are rebuilt."}
	case c.ID == "":
		return report.Harm{Effect: report.None, Text: "It is created."}
	case c.Machines.Added > 0:
		return report.Harm{Effect: report.None, Text: "Machines are added."}
	}
	return report.Harm{Effect: report.None, Text: "Nothing that runs is disturbed."}
}
