package gate

import (
	"slices"

	"github.com/cattleguard/cattleguard/internal/present"
	"github.com/cattleguard/cattleguard/internal/report"
)

// decideGaps reports one gap for each rule and change, a blocking one if there is any.
func (d *decider) decideGaps(gaps []present.Gap, entries []*entry) {
	failed, reported, superseded, covered := map[ruleAt]bool{}, map[ruleAt]bool{}, supersededBy(entries), coveredLoosely(entries)
	for _, e := range entries {
		failed[e.at()] = failed[e.at()] || e.standsAsError()
	}
	binding := slices.DeleteFunc(slices.Clone(gaps), func(gap present.Gap) bool { return gap.Advisory })
	for _, gap := range append(binding, gaps...) {
		at := ruleAt{gap.Rule.ID, gap.Ref}
		if failed[at] && gap.IsSettledByError() || reported[at] || superseded[at] != nil || covered[at] != nil {
			continue
		}
		reported[at] = true
		if d.waive(gap.About, report.Waived{Code: gap.Shown.Code, Message: "Not checked: " + gap.Shown.Reason}) == nil {
			d.Unverified = append(d.Unverified, gap.Shown)
		}
	}
}
