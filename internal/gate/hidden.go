package gate

import (
	"cmp"
	"slices"

	"github.com/cattleguard/cattleguard/internal/present"
	"github.com/cattleguard/cattleguard/internal/report"
)

// hidden is what a report leaves out because an error explains it better. Waiving the error alone would bring it out.
type hidden struct {
	findings []*entry
	gaps     []present.Gap
}

// hiding has what each standing error hides.
type hiding map[*entry]hidden

func hiddenBehind(entries []*entry, gaps []present.Gap) hiding {
	all, superseded, failed := hiding{}, supersededBy(entries), map[ruleAt]*entry{}
	shown := func(e *entry) *entry {
		// Two rules could supersede one another, so this stops after as many steps as there are entries.
		for step := 0; e.hiddenBy != nil && step < len(entries); step++ {
			e = e.hiddenBy
		}
		return e
	}
	for _, e := range entries {
		if e.standsAsError() {
			failed[e.at()] = e
		}
		if e.hiddenBy != nil && isWaivable(e.Shown) {
			all[shown(e)] = hidden{findings: append(all[shown(e)].findings, e)}
		}
	}
	for _, gap := range gaps {
		at := ruleAt{gap.Rule.ID, gap.Ref}
		better := superseded[at]
		if gap.IsSettledByError() {
			better = cmp.Or(better, failed[at])
		}
		if better != nil {
			all[shown(better)] = hidden{all[shown(better)].findings, append(all[shown(better)].gaps, gap)}
		}
	}
	return all
}

func (h hiding) of(group []*entry) (all hidden) {
	for _, e := range group {
		all.findings, all.gaps = append(all.findings, h[e].findings...), append(all.gaps, h[e].gaps...)
	}
	return all
}

func (h hidden) isEmpty() bool {
	return len(h.findings)+len(h.gaps) == 0
}

func (h hidden) wouldBlock(g Gate) bool {
	return slices.ContainsFunc(h.findings, func(e *entry) bool { return g.stops(e.Shown) }) ||
		slices.ContainsFunc(h.gaps, func(gap present.Gap) bool { return g.stopsCheck(gap.Shown) })
}

// beside is the subject of a finding together with all that it hides. The gaps are no part of its
// fingerprint, since they come and go with the token and the server.
func (h hidden) beside(about present.Subject) present.Subject {
	var others []present.Subject
	for _, e := range h.findings {
		others = append(others, e.About)
	}
	slices.SortFunc(others, func(a, b present.Subject) int { return a.Compare(b.Subject) })
	return present.Joint(append([]present.Subject{about}, others...))
}

// messages says what a waiver accepts beyond the finding that is shown.
func (h hidden) messages() (lines []string) {
	for _, e := range h.findings {
		lines = append(lines, e.Shown.Heading())
	}
	for _, gap := range h.gaps {
		lines = append(lines, gap.Rule.ID+" is not checked")
	}
	return report.FirstLines(report.SortedOnce(lines))
}
