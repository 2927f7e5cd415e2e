package gate

import (
	"slices"
	"time"

	"github.com/cattleguard/cattleguard/internal/account"
	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/present"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// Decision is what becomes of one server's findings and gaps under their stacks' settings.
type Decision struct {
	Findings   []report.Finding
	Unverified []report.Unverified
	Waived     []report.Waived
	Notices    []report.Notice
	// Hits are the harms that the table of clusters shows. Waiving one does not undo it.
	Hits []account.Hit
	// Used are the waivers that covered something.
	Used []*config.Waiver
}

// decider holds a Decision while it is made.
type decider struct {
	Decision
	gate  Gate
	fleet Fleet
	now   time.Time
	// coveredGaps are the checks that a finding's waiver accepts along with it.
	coveredGaps map[ruleAt]bool
}

// entry is a finding on its way into the report.
type entry struct {
	present.Finding
	waived bool
	// looseWaiver is set if the waiver that accepts it has a fingerprint of the first release.
	looseWaiver *config.Waiver
	// hiddenBy is the error that explains it better.
	hiddenBy *entry
}

// ruleAt is one rule's check of one change.
type ruleAt struct {
	id  string
	ref rule.Ref
}

func (e *entry) at() ruleAt { return ruleAt{e.Rule.ID, e.Ref} }

func (e *entry) standsAsError() bool { return e.Shown.Severity == report.Error && !e.waived }

// Decide applies severities and waivers, and reports one finding for each cause.
func (g Gate) Decide(findings []present.Finding, gaps []present.Gap, fleet Fleet, now time.Time) Decision {
	d := &decider{gate: g, fleet: fleet, now: now, coveredGaps: map[ruleAt]bool{}}
	entries := make([]*entry, len(findings))
	for i, finding := range findings {
		entries[i] = &entry{Finding: d.weigh(finding)}
	}
	d.waiveEach(entries)
	// Waiving an error brings out what it hid, which may have a joint waiver in turn.
	for settled := false; !settled; {
		d.hideSuperseded(entries)
		settled = !d.waiveGroups(entries, gaps)
	}
	d.offer(entries, gaps)
	d.decideGaps(gaps, entries)
	for _, e := range entries {
		d.Hits = append(d.Hits, e.hits()...)
	}
	return d.Decision
}

// supersededBy gives the errors that leave each check nothing to add. A waived one hides nothing:
// accepting it says nothing about the others.
func supersededBy(entries []*entry) map[ruleAt]*entry {
	superseded := map[ruleAt]*entry{}
	for _, e := range entries {
		for _, id := range e.Rule.Supersedes {
			if e.standsAsError() {
				superseded[ruleAt{id, e.Ref}] = e
			}
		}
	}
	return superseded
}

func (d *decider) hideSuperseded(entries []*entry) {
	superseded := supersededBy(entries)
	for _, e := range entries {
		e.hiddenBy = nil
		// An error that its clusters let pass must not hide a finding that blocks.
		if better := superseded[e.at()]; better != nil && !e.waived && (d.gate.stops(better.Shown) || !d.gate.stops(e.Shown)) {
			e.hiddenBy = better
		}
	}
}

// offer reports the findings that stand, each with the one waiver that lets it through.
func (d *decider) offer(entries []*entry, gaps []present.Gap) {
	behind := hiddenBehind(entries, gaps)
	for _, group := range byCause(entries) {
		finding, about := join(group)
		hidden := behind.of(group)
		if hidden.wouldBlock(d.gate) {
			about, finding.Covers = hidden.beside(about), hidden.messages()
		}
		// A waiver that covers a standing finding is withheld, and adding it again would not help.
		if isWaivable(finding) && len(d.covering(about, "")) == 0 {
			finding.Waiver = config.Suggest(waiverEntry(about, ""))
		}
		d.Findings = append(d.Findings, finding)
	}
}

func isWaivable(finding report.Finding) bool {
	return !finding.AlwaysBlocks && finding.Severity != report.Note
}

func (e *entry) hits() (hits []account.Hit) {
	if e.hiddenBy != nil || slices.Contains([]report.Effect{"", report.None}, e.Shown.Effect) {
		return nil
	}
	for _, cluster := range e.Clusters {
		hits = append(hits, account.Hit{Cluster: cluster, Harm: report.Harm{Effect: e.Shown.Effect, Text: e.Shown.Heading(), Severity: e.Shown.Severity, Size: e.Shown.Size}})
	}
	return hits
}
