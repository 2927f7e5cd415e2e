package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

var tableHeadings = []string{"Cluster", "Effect", "Version", "Machines", "Why"}

// clusterRow has a cell for each of tableHeadings.
type clusterRow struct {
	cells    []string
	severity Severity
}

// clusterRows gives clusters with the same effect one row, so that a fleet's upgrade is one line.
func (r *Report) clusterRows() (rows []clusterRow) {
	type sameness struct {
		effect   Effect
		finding  string
		severity Severity
		unjudged bool
	}
	for _, clusters := range groupBy(r.Clusters, func(c Cluster) sameness {
		if c.Severity == "" {
			return sameness{effect: c.Effect, unjudged: c.Unjudged}
		}
		return sameness{c.Effect, c.Text, c.Severity, false}
	}) {
		first := clusters[0]
		var names, texts []string
		for _, cluster := range clusters {
			names, texts = append(names, cluster.Name), append(texts, strings.TrimSuffix(cluster.Text, "."))
		}
		name, effect, why := firstFew(names, 3, ", "), string(first.Effect), firstFew(distinct(texts), 2, "; ")
		switch {
		case first.Unjudged && first.Effect == None:
			effect, why = "not known", "Not all of its changes were judged"
		case first.Unjudged && first.Severity == "":
			effect += " or worse"
		}
		rows = append(rows, clusterRow{[]string{name, effect, versionsOf(clusters), machinesOf(clusters).String(), why}, first.Severity})
	}
	return rows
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

// whatIsUnjudged names a change's attributes that nothing judges.
func (c Change) whatIsUnjudged() string {
	whole := cmp.Or(map[string]string{"create": "created", "delete": "deleted", "replace": "replaced"}[c.Action], "changed")
	if c.OtherProvider {
		return whole + ", by another provider"
	}
	what := firstFew(c.Unclassed(), maxListed, ", ")
	if slices.Contains(c.Unclassed(), Everything) {
		what = whole
	}
	if len(c.Reasons) == 0 {
		return what
	}
	return what + ". " + strings.Join(c.Reasons, " ")
}
