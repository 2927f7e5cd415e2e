package gate

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/present"
	"github.com/cattleguard/cattleguard/internal/report"
)

// byCause groups the standing findings that are one: those that their rule says are, and those that
// say the same of one place in the configuration. Stacks with waivers or severities of their own stay apart.
func byCause(entries []*entry) (groups [][]*entry) {
	type cause struct {
		rule, together, failOn string
		summary, why, origin   string
		severity               report.Severity
		settings               *config.Config
	}
	places := map[cause]int{}
	for _, e := range entries {
		if e.hiddenBy != nil || e.waived {
			continue
		}
		key := cause{rule: e.Rule.ID, together: e.Together, failOn: e.Shown.FailOn, severity: e.Shown.Severity, settings: e.About.In.Config}
		if e.Together == "" {
			key.summary, key.why, key.origin = e.Shown.Summary, e.Shown.Cause, e.Origin
		}
		at, seen := places[key]
		if !seen || key.together+key.summary == "" {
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
	var findings []report.Finding
	for _, e := range group {
		joint.Members, members = append(joint.Members, e.About.Subject), append(members, e.About)
		joint.Clusters, joint.Evidence = append(joint.Clusters, e.Shown.Clusters...), append(joint.Evidence, e.Shown.Evidence...)
		joint.Size, findings = joint.Size+e.Shown.Size, append(findings, e.Shown)
	}
	joint.Clusters, joint.Evidence = report.SortedOnce(joint.Clusters), report.FirstLines(withCountsLast(report.SortedOnce(joint.Evidence)))
	joint.Message, joint.Fix = jointMessage(group, joint), report.JoinFixes(findings)
	if slices.ContainsFunc(findings, func(other report.Finding) bool { return other.Summary != joint.Summary }) {
		joint.Summary = ""
	}
	about := present.Joint(members)
	joint.Subject = about.Subject
	return joint, about
}

var moreLines = regexp.MustCompile(`^and \d+ more`)

// withCountsLast moves the lines that count what a member left out behind the others.
func withCountsLast(lines []string) []string {
	counts := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !moreLines.MatchString(line) })
	return append(slices.DeleteFunc(lines, moreLines.MatchString), counts...)
}

func jointMessage(group []*entry, joint report.Finding) string {
	if first := group[0]; first.Together != "" {
		return strings.NewReplacer("{size}", strconv.Itoa(joint.Size), "{clusters}", nameClusters(joint.Clusters)).Replace(first.Together)
	}
	var others []string
	for _, e := range group[1:] {
		others = append(others, e.About.Address)
	}
	// The table names a fleet's clusters.
	if len(joint.Clusters) == len(group) {
		others = slices.DeleteFunc(slices.Clone(joint.Clusters), func(name string) bool { return slices.Contains(group[0].Shown.Clusters, name) })
	}
	const mostNamed = 5
	if len(others) > mostNamed {
		others = append(others[:mostNamed-1], fmt.Sprintf("and %d more", len(others)-mostNamed+1))
	}
	return fmt.Sprintf("%s The same goes for %s.", joint.Message, strings.Join(others, ", "))
}

func nameClusters(names []string) string {
	if len(names) == 1 {
		return "cluster " + names[0]
	}
	return fmt.Sprintf("%d clusters", len(names))
}
