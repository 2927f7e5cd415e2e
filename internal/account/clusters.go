package account

import (
	"cmp"
	"slices"

	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// Hit is a finding's harm to one cluster.
type Hit struct {
	Cluster engine.Cluster
	Harm    report.Harm
}

// Clusters gives each cluster that the run touches its worst effect, and counts its machines.
func Clusters(facts engine.Account, entries map[rule.Ref]Entry, hits []Hit) (clusters []report.Cluster) {
	rows := clusterRows{}
	for _, hit := range hits {
		rows.of(hit.Cluster).Worsen(hit.Harm)
	}
	for _, touch := range facts.Touches {
		rows.of(touch.Cluster).takeIn(entries[touch.Change])
	}
	for _, version := range facts.Versions {
		rows.of(version.Cluster).Version = &version.Upgrade
	}
	for _, pool := range facts.Pools {
		rows.of(pool.Cluster).count(pool)
	}
	for _, row := range rows {
		row.Worsen(row.leastHarm())
		clusters = append(clusters, row.Cluster)
	}
	return clusters
}

// clusterRow is a cluster's row, and the routine effects that decide which machines restart.
type clusterRow struct {
	report.Cluster
	routine []Routine
}

type clusterRows map[string]*clusterRow

func (rows clusterRows) of(cluster engine.Cluster) *clusterRow {
	key := cmp.Or(cluster.ID, "/"+cluster.Name)
	if rows[key] == nil {
		rows[key] = &clusterRow{Cluster: report.Cluster{ID: cluster.ID, Name: cluster.Name}}
	}
	// Only some lookups have a cluster's name.
	if row := rows[key]; row.Name == row.ID {
		row.Name = cluster.Name
	}
	return rows[key]
}

func (c *clusterRow) takeIn(entry Entry) {
	c.routine, c.Unjudged = append(c.routine, entry.Routine...), c.Unjudged || len(entry.Unjudged) > 0
	for _, row := range entry.Routine {
		if row.Effect != report.None {
			c.Worsen(report.Harm{Effect: row.Effect, Text: row.Text})
		}
	}
}

func (c *clusterRow) count(pool engine.Pool) {
	c.Machines.Added += pool.Added
	c.Machines.Removed += pool.Removed
	c.Machines.Rebuilt += pool.Rebuilt
	if slices.ContainsFunc(c.routine, func(row Routine) bool { return row.Restarts(row.Item, pool.Key, pool.Roles) }) {
		c.Machines.Restarted += pool.Standing
	}
}

// leastHarm keeps a row true to its own counts, also where the rule that explains them is switched off.
func (c *clusterRow) leastHarm() report.Harm {
	switch {
	case c.Machines.Removed > 0 && c.Severity == "":
		return report.Harm{Effect: report.Shrinks, Text: "Machines are removed."}
	case c.Machines.Rebuilt > 0 && c.Severity == "":
		return report.Harm{Effect: report.Rebuilds, Text: "Machines are rebuilt."}
	case c.ID == "":
		return report.Harm{Effect: report.None, Text: "It is created."}
	case c.Machines.Added > 0:
		return report.Harm{Effect: report.None, Text: "Machines are added."}
	case c.Unjudged:
		return report.Harm{Effect: report.None, Text: "Not all of its changes were judged."}
	}
	return report.Harm{Effect: report.None, Text: "Nothing that runs is disturbed."}
}
