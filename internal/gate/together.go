package gate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/present"
	"github.com/cattleguard/cattleguard/internal/report"
)

const maxEvidence = 8

// byCause groups the standing findings that a rule says are one. Stacks with waivers or severities of their own stay apart.
func byCause(entries []*entry) (groups [][]*entry) {
	type cause struct {
		rule, together, failOn string
		severity               report.Severity
		settings               *config.Config
	}
	places := map[cause]int{}
	for _, e := range entries {
		if e.hiddenBy != nil || e.waived {
			continue
		}
		key := cause{e.Rule.ID, e.Together, e.Shown.FailOn, e.Shown.Severity, e.About.In.Config}
		at, seen := places[key]
		if !seen || e.Together == "" {
			at, places[key], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], e)
	}
	return groups
}

// join makes one finding of a group.
func join(group []*entry) (report.Finding, present.Subject) {
	if len(group) == 1 {
		return group[0].Shown, group[0].About
	}
	slices.SortFunc(group, func(a, b *entry) int { return a.About.Compare(b.About.Subject) })
	joint := group[0].Shown
	joint.Size, joint.Clusters, joint.Evidence = 0, nil, nil
	var members []present.Subject
	for _, e := range group {
		joint.Members, members = append(joint.Members, e.About.Subject), append(members, e.About)
		joint.Clusters, joint.Evidence = append(joint.Clusters, e.Shown.Clusters...), append(joint.Evidence, e.Shown.Evidence...)
		joint.Size += e.Shown.Size
	}
	joint.Clusters, joint.Evidence = sortedOnce(joint.Clusters), sortedOnce(joint.Evidence)
	if more := len(joint.Evidence) - maxEvidence; more > 1 {
		joint.Evidence = append(joint.Evidence[:maxEvidence], fmt.Sprintf("and %d more", more))
	}
	joint.Message = strings.NewReplacer("{size}", strconv.Itoa(joint.Size), "{clusters}", nameClusters(joint.Clusters)).Replace(group[0].Together)
	about := present.Joint(members)
	joint.Subject = about.Subject
	return joint, about
}

func sortedOnce(items []string) []string {
	slices.Sort(items)
	return slices.Compact(items)
}

func nameClusters(names []string) string {
	if len(names) == 1 {
		return "cluster " + names[0]
	}
	return fmt.Sprintf("%d clusters", len(names))
}
