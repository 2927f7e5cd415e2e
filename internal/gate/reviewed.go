package gate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cattleguard/cattleguard/internal/report"
)

// review is a baseline, indexed.
type review struct {
	changes  map[place][]report.Change
	clusters map[string]report.Cluster
	// fingerprints are those of its findings, and rules has each resource's rules that found one.
	fingerprints map[string]bool
	rules        map[place][]string
	// firing has the same rules for the run that is held to it.
	firing map[place][]string
	// earlier is true if either report is from a release that listed no values, and that judged less.
	earlier  bool
	outdated outdated
}

func newReview(run, baseline *report.Report) review {
	r := review{changes: map[place][]report.Change{}, clusters: map[string]report.Cluster{}}
	r.earlier = slices.ContainsFunc(slices.Concat(run.Plans, baseline.Plans), func(p report.Plan) bool { return p.Edition == 0 })
	for _, change := range baseline.Changes {
		at := place{change.Stack, change.Address}
		r.changes[at] = append(r.changes[at], change)
	}
	for _, cluster := range baseline.Clusters {
		r.clusters[keyOf(cluster)] = cluster
	}
	r.outdated = newOutdated(run, baseline, r.changes)
	r.fingerprints, r.rules = indexHazards(baseline)
	_, r.firing = indexHazards(run)
	return r
}

// keyOf goes by the name only for a new cluster, since an offline run may know no more of one than its id.
func keyOf(cluster report.Cluster) string {
	return cmp.Or(cluster.ID, "/"+cluster.Name)
}

func indexHazards(r *report.Report) (fingerprints map[string]bool, rules map[place][]string) {
	fingerprints, rules = map[string]bool{}, map[place][]string{}
	for _, hazard := range hazardsOf(r) {
		for _, about := range append([]report.Subject{hazard.Subject}, hazard.Members...) {
			fingerprints[about.Fingerprint] = true
			if hazard.Severity != report.Note {
				rules[placeOf(about)] = append(rules[placeOf(about)], about.Rule)
			}
		}
	}
	return fingerprints, rules
}

// lacks lists what a change does that no reviewed change to the same object did.
func (r review) lacks(change report.Change) []claim {
	covers := coversClaim
	if r.earlier {
		covers = coversClaimWithoutValues
	}
	return slices.DeleteFunc(claimsOf(change), func(c claim) bool {
		return r.outdated.excuses(place{change.Stack, change.Address}, c.rule) || slices.ContainsFunc(r.changes[place{change.Stack, change.Address}], func(reviewed report.Change) bool {
			return reviewed.Action == change.Action && covers(reviewed, change, c)
		})
	})
}

// hasHazard goes by fingerprints, which hold the size of a loss where the effect alone does not.
func (r review) hasHazard(hazard report.Finding) bool {
	isNew := func(about report.Subject) bool {
		return !r.fingerprints[about.Fingerprint] && !r.standsForEarlier(about) && !r.outdated.excuses(placeOf(about), about.Rule)
	}
	return !isNew(hazard.Subject) || len(hazard.Members) > 0 && !slices.ContainsFunc(hazard.Members, isNew)
}

// standsForEarlier is true for a finding that an earlier release would have shown in another form: with a fingerprint
// made from marked values, under another rule, or as not judged.
func (r review) standsForEarlier(about report.Subject) bool {
	at := placeOf(about)
	switch {
	case !r.earlier:
		return false
	case slices.Contains(r.rules[at], about.Rule):
		return about.Sealed
	}
	return slices.ContainsFunc(r.rules[at], func(id string) bool { return !slices.Contains(r.firing[at], id) }) ||
		slices.ContainsFunc(r.changes[at], func(change report.Change) bool { return len(change.Unclassed()) > 0 })
}

func (r review) clustersBeyond(run *report.Report) (found []report.Finding) {
	for _, now := range run.Clusters {
		if lines := r.excessOf(now); len(lines) > 0 && len(run.Plans) > 0 && !r.outdated.clusters[now.Name] {
			finding := unreviewed(report.Subject{Stack: run.Plans[0].Stack}, now.Effect, lines)
			finding.Clusters = []string{now.Name}
			found = append(found, finding)
		}
	}
	return found
}

func (r review) excessOf(now report.Cluster) (lines []string) {
	then, known := r.clusters[keyOf(now)]
	a, b := now.Machines, then.Machines
	// An earlier release missed some restarts, and some of the clusters that a change reaches.
	if !known && now.Effect != report.None && !r.earlier {
		lines = append(lines, fmt.Sprintf("cluster %s: %s. %s", now.Name, now.Effect, now.Text))
	}
	if a.Removed > b.Removed || a.Rebuilt > b.Rebuilt || a.Rebuilt+a.Restarted > b.Rebuilt+b.Restarted && !r.earlier {
		lines = append(lines, fmt.Sprintf("machines of cluster %s: %s, where the review saw %s", now.Name, a, cmp.Or(b.String(), "none")))
	}
	if now.Version != nil && (then.Version == nil || *then.Version != *now.Version) {
		lines = append(lines, fmt.Sprintf("cluster %s goes from %s to %s", now.Name, now.Version.From, now.Version.To))
	}
	return lines
}
