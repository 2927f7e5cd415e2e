package gate

import (
	"slices"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/present"
	"github.com/cattleguard/cattleguard/internal/report"
)

// decideGaps reports one gap for each rule and change, a blocking one if there is any.
func (d *decider) decideGaps(gaps []present.Gap, entries []*entry) {
	failed, reported, superseded, covered := map[ruleAt]bool{}, map[ruleAt]bool{}, supersededBy(entries), coveredLoosely(entries)
	for _, e := range entries {
		failed[e.at()] = failed[e.at()] || e.standsAsError()
	}
	var standing []present.Gap
	binding := slices.DeleteFunc(slices.Clone(gaps), func(gap present.Gap) bool { return gap.Advisory })
	for _, gap := range append(binding, gaps...) {
		at := ruleAt{gap.Rule.ID, gap.Ref}
		if failed[at] && gap.IsSettledByError() || reported[at] || superseded[at] != nil || covered[at] != nil || d.coveredGaps[at] {
			continue
		}
		reported[at] = true
		if d.waive(gap.About, asWaivedCheck(gap)) == nil {
			standing = append(standing, gap)
		}
	}
	for _, group := range byCode(standing) {
		d.decideTogether(group)
	}
}

func asWaivedCheck(gap present.Gap) report.Waived {
	return report.Waived{Code: gap.Shown.Code, Message: "Not checked: " + gap.Shown.Reason}
}

// byCode groups the gaps that have one cause, and so one waiver.
func byCode(gaps []present.Gap) (groups [][]present.Gap) {
	type cause struct {
		code     string
		advisory bool
		settings *config.Config
	}
	places := map[cause]int{}
	for _, gap := range gaps {
		key := cause{gap.Shown.Code, gap.Advisory, gap.About.In.Config}
		if _, seen := places[key]; !seen {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], gap)
	}
	return groups
}

// decideTogether waives a group of gaps, or reports them with the waiver that would.
func (d *decider) decideTogether(group []present.Gap) {
	slices.SortFunc(group, func(a, b present.Gap) int { return a.About.Compare(b.About.Subject) })
	about, code := group[0].About, group[0].Shown.Code
	var waiver *config.Waiver
	if len(group) > 1 {
		var members []present.Subject
		for _, gap := range group {
			members = append(members, gap.About)
		}
		about = present.Joint(members)
		waiver = d.match(about, code)
	}
	var offer string
	if len(d.covering(about, code)) == 0 {
		offer = config.Suggest(waiverEntry(about, code))
	}
	for _, gap := range group {
		if waiver != nil {
			d.file(waiver, gap.About, asWaivedCheck(gap))
			continue
		}
		gap.Shown.Waiver = offer
		d.Unverified = append(d.Unverified, gap.Shown)
	}
}
