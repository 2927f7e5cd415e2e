package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var tableHeadings = []string{"Cluster", "Effect", "Version", "Machines", "Why"}

// clusterRow has a cell for each of tableHeadings.
type clusterRow struct {
	cells    []string
	severity Severity
	// names has every cluster of the row, if its first cell only counts them.
	names []string
}

const mostNamesInCell = 4

// clusterRows gives clusters with the same effect one row, so that a fleet's upgrade is one line.
func (r *Report) clusterRows() (rows []clusterRow) {
	type sameness struct {
		effect   Effect
		finding  string
		severity Severity
		unjudged bool
	}
	changes := map[string][]Change{}
	for _, change := range r.Changes {
		does, _ := change.splitIdle()
		for _, name := range change.Clusters {
			changes[name] = append(changes[name], does...)
		}
	}
	// A cluster whose diffs all change nothing is not worth a row.
	touched := slices.DeleteFunc(slices.Clone(r.Clusters), func(c Cluster) bool {
		effective, listed := changes[c.Name]
		return listed && len(effective) == 0 && c.Effect == None && !c.Unjudged
	})
	for _, clusters := range groupBy(touched, func(c Cluster) sameness {
		if c.Severity == "" && c.Effect != None {
			return sameness{effect: c.Effect, unjudged: c.Unjudged}
		}
		return sameness{c.Effect, c.Text, c.Severity, c.Unjudged && c.Severity == ""}
	}) {
		first := clusters[0]
		var names, texts, changed []string
		for _, cluster := range clusters {
			names, texts = append(names, cluster.Name), append(texts, capitalised(strings.TrimSuffix(cluster.Text, ".")))
			changed = append(changed, cluster.untold(changes[cluster.Name])...)
		}
		slices.Sort(names)
		effect, why := string(first.Effect), firstFew(distinct(texts), 2, "; ")
		switch {
		case first.Unjudged && first.Effect == None:
			effect = "not known"
		case first.Unjudged && first.Severity == "":
			effect += " or worse"
		}
		if lead := ". Changes: "; len(changed) > 0 {
			if first.Severity != "" || first.Version != nil {
				lead = ". Also changes: "
			}
			why += lead + firstFew(distinct(changed), mostNamesInCell, ", ")
		}
		row := clusterRow{cells: []string{strings.Join(names, ", "), effect, versionsOf(clusters), machinesOf(clusters).String(), why}, severity: first.Severity}
		if len(names) > mostNamesInCell {
			row.cells[0], row.names = Plural(len(names), "cluster"), names
		}
		rows = append(rows, row)
	}
	return rows
}

// outsideClusters tells the routine effects that no row has, such as a grant of a global role.
func (r *Report) outsideClusters() (lines []string) {
	for _, change := range r.Changes {
		at := slices.IndexFunc(change.Effects, func(o Outcome) bool { return o.Rule == "" && o.Effect != None })
		if at < 0 || len(change.Clusters) > 0 {
			continue
		}
		line := change.Effects[at].Text
		if change.Name != "" {
			line = change.kind() + " " + change.Name + ": " + line
		}
		lines = append(lines, capitalised(line))
	}
	return distinct(lines)
}

// untold names what changes in a cluster beyond what its row says already: its own attributes, and other objects.
func (c Cluster) untold(changes []Change) (names []string) {
	for _, change := range changes {
		var told []string
		for _, outcome := range change.Effects {
			if outcome.Text == c.Text && outcome.Effect == Grants || outcome.Effect == c.Effect && outcome.Rule != "" && c.Severity != "" {
				told = append(told, outcome.Attributes...)
			}
		}
		switch {
		case slices.Contains(told, Everything) || change.isCluster() && change.Action != "update" || change.isOnlyInState():
		case change.isCluster():
			for _, edit := range change.Edits {
				if isVersion := c.Version != nil && edit.After.Text() == c.Version.To; !isVersion && !slices.Contains(told, edit.Attribute) {
					names = append(names, shortName(edit))
				}
			}
		case len(told) == 0:
			names = append(names, strings.TrimSpace(change.kind()+" "+change.Name))
		}
	}
	return names
}

// isOnlyInState is true for an object that is only moved, imported or forgotten.
func (c Change) isOnlyInState() bool {
	return c.Action == "no-op" || c.Action == "forget"
}

var inPool = regexp.MustCompile(`\.(?:machine_pools|node_pools|node_groups)\[([^]]*)\]`)

// shortName is an edit's pool, the start of a path into Helm values or a manifest, or else the last two steps of its path.
func shortName(edit Edit) string {
	if pool := inPool.FindStringSubmatch(edit.Place); pool != nil {
		return "pool " + pool[1]
	}
	steps := strings.Split(plumbing.ReplaceAllString(edit.Attribute, ""), ".")
	if slices.Contains([]string{"chart_values", "additional_manifest", "labels", "annotations"}, steps[0]) {
		return steps[0]
	}
	return strings.Join(steps[max(len(steps)-2, 0):], ".")
}

func firstFew(items []string, most int, separator string) string {
	if len(items) <= most {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], separator), len(items)-most)
}

func versionsOf(clusters []Cluster) string {
	var from, to []string
	for _, cluster := range clusters {
		if cluster.Version != nil {
			from, to = append(from, cluster.Version.From), append(to, cluster.Version.To)
		}
	}
	if len(from) == 0 {
		return ""
	}
	some := ""
	if len(from) < len(clusters) {
		some = fmt.Sprintf(" (%d of %d)", len(from), len(clusters))
	}
	return firstFew(distinct(from), 2, ", ") + " → " + firstFew(distinct(to), 2, ", ") + some
}

func (m Machines) String() string {
	var parts []string
	for i, count := range []int{m.Added, m.Removed, m.Rebuilt, m.Restarted} {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, []string{"added", "removed", "rebuilt", "restarted"}[i]))
		}
	}
	return strings.Join(parts, ", ")
}

// usedColumns leaves out the columns that no row fills.
func usedColumns(rows []clusterRow) (columns []int) {
	for column := range tableHeadings {
		if slices.ContainsFunc(rows, func(row clusterRow) bool { return row.cells[column] != "" }) {
			columns = append(columns, column)
		}
	}
	return columns
}
