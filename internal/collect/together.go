package collect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/secret"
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
		if e.hidden || e.waived {
			continue
		}
		key := cause{e.rule.ID, e.found.Together, e.finding.FailOn, e.finding.Severity, e.subject.stack.Config}
		at, seen := places[key]
		if !seen || e.found.Together == "" {
			at, places[key], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], e)
	}
	return groups
}

func (w *world) waiveTogether(group []*entry) {
	if joint, about := w.join(group); len(group) > 1 && w.waiveFinding(group[0].rule, about, joint) != nil {
		for _, e := range group {
			e.waived = true
		}
	}
}

// join makes one finding of a group, whose fingerprint covers exactly these members.
func (w *world) join(group []*entry) (report.Finding, subject) {
	if len(group) == 1 {
		return group[0].finding, group[0].subject
	}
	slices.SortFunc(group, func(a, b *entry) int { return a.subject.Compare(b.subject.Subject) })
	first := group[0]
	joint, about := first.finding, first.subject
	joint.Size, joint.Clusters, joint.Evidence = 0, nil, nil
	var fingerprints []any
	for _, e := range group {
		joint.Members, fingerprints = append(joint.Members, e.subject.Subject), append(fingerprints, e.subject.Fingerprint)
		joint.Clusters, joint.Evidence = append(joint.Clusters, e.finding.Clusters...), append(joint.Evidence, e.finding.Evidence...)
		joint.Size += e.finding.Size
	}
	joint.Clusters, joint.Evidence = sortedOnce(joint.Clusters), sortedOnce(joint.Evidence)
	if more := len(joint.Evidence) - maxEvidence; more > 1 {
		joint.Evidence = append(joint.Evidence[:maxEvidence], fmt.Sprintf("and %d more", more))
	}
	joint.Message = strings.NewReplacer("{size}", strconv.Itoa(joint.Size), "{clusters}", nameClusters(joint.Clusters)).Replace(w.Vault.Display(first.found.Together))
	about.Fingerprint, about.former = fingerprint(secret.WithoutDigests, fingerprints...), ""
	joint.Fingerprint = about.Fingerprint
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
