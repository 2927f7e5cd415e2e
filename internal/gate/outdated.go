package gate

import (
	"slices"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/report"
)

// outdated is what a baseline from an earlier release could not have shown. A change that is just as it was reviewed
// stays covered, though this release says more about it. What it says still blocks by its own severity.
type outdated struct {
	// checked has, for each change that is as it was reviewed, the rules that its plan triggered then.
	checked map[place][]string
	// unread has those of them with something that was not judged then. clusters has those whose machines another provider removes.
	unread   map[place]bool
	clusters map[string]bool
}

func newOutdated(run, baseline *report.Report, reviewed map[place][]report.Change) outdated {
	o := outdated{checked: map[place][]string{}, unread: map[place]bool{}, clusters: map[string]bool{}}
	plans := map[string]report.Plan{}
	for _, p := range baseline.Plans {
		plans[p.Stack] = p
	}
	for _, change := range run.Changes {
		at := place{change.Stack, change.Address}
		then, wasReviewed := plans[change.Stack]
		same := slices.IndexFunc(reviewed[at], func(earlier report.Change) bool { return isSameChange(earlier, change, then.Edition) })
		if !wasReviewed || then.Edition >= report.Edition || same < 0 {
			continue
		}
		o.checked[at], o.unread[at] = then.Checked, len(reviewed[at][same].Unclassed()) > 0
		for _, cluster := range change.Clusters {
			o.clusters[cluster] = o.clusters[cluster] || reviewed[at][same].OtherProvider
		}
	}
	return o
}

// excuses is true for what a rule says that the baseline's release did not run. With no rule, it is for what that release left not judged.
func (o outdated) excuses(at place, rule string) bool {
	checked, isSame := o.checked[at]
	return isSame && (rule == "" && o.unread[at] || rule != "" && !slices.Contains(checked, rule))
}

// isSameChange lets a value pass that only one of the two releases hides. The earliest reports have no values, and name only attributes.
func isSameChange(earlier, change report.Change, edition int) bool {
	isKnown := func(edit report.Edit) bool {
		if edition == 0 {
			return change.Action != string(plan.Update) ||
				slices.ContainsFunc(allClaimsOf(earlier), func(then claim) bool { return plan.Overlap(then.attribute, edit.Attribute) })
		}
		return slices.ContainsFunc(earlier.Edits, func(then report.Edit) bool {
			return then.SameResult(edit) || then.Hidden != edit.Hidden && plan.Overlap(then.Attribute, edit.Attribute)
		})
	}
	isSameObject := earlier.ID == change.ID || edition == 0 || earlier.OtherProvider
	return earlier.Action == change.Action && isSameObject && !slices.ContainsFunc(change.Edits, func(edit report.Edit) bool { return !isKnown(edit) })
}
