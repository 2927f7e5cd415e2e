package collect

import (
	"cmp"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// entry is a finding on its way into the report.
type entry struct {
	rule    *rule.Rule
	found   engine.Finding
	subject subject
	finding report.Finding
	// clusters are those that it hits.
	clusters []engine.Cluster
	waived   bool
	// formerWaiver is set if the waiver that accepts it has a fingerprint of the first release.
	formerWaiver *config.Waiver
	// hidden is true if another rule has explained it better.
	hidden bool
	// uncovers has the waivers for the blocking findings that it hides.
	uncovers []string
}

// ruleAt is one rule's check of one change.
type ruleAt struct {
	id  string
	ref rule.Ref
}

func (e *entry) at() ruleAt { return ruleAt{e.rule.ID, e.found.Ref} }

func (e *entry) standsAsError() bool { return e.finding.Severity == report.Error && !e.waived }

// supersededBy gives the errors that leave each check nothing to add. A waived one hides nothing:
// accepting it says nothing about the others.
func supersededBy(entries []*entry) map[ruleAt]*entry {
	superseded := map[ruleAt]*entry{}
	for _, e := range entries {
		for _, id := range e.rule.Supersedes {
			if e.standsAsError() {
				superseded[ruleAt{id, e.found.Ref}] = e
			}
		}
	}
	return superseded
}

// addFindings reports one finding for each cause, and returns the entries behind them.
func (w *world) addFindings(results []engine.Result) (entries []*entry) {
	for _, result := range results {
		for _, found := range result.Findings {
			entries = append(entries, w.newEntry(result.Task.Rule, found))
		}
	}
	for _, e := range entries {
		waiver := w.waiveFinding(e.rule, e.subject, e.finding)
		if e.waived = waiver != nil; e.waived && waiver.Fingerprint == e.subject.former {
			e.formerWaiver = waiver
		}
	}
	w.extendFormerWaivers(entries)
	// A joint waiver may accept what hid other findings, so those are looked at again.
	for range 2 {
		superseded := supersededBy(entries)
		for _, e := range entries {
			// An error that its clusters let pass must not hide a finding that blocks.
			better := superseded[e.at()]
			e.hidden = better != nil && !e.waived && (w.Gate.Stops(better.finding) || !w.Gate.Stops(e.finding))
		}
		for _, group := range byCause(entries) {
			w.waiveTogether(group)
		}
	}
	w.offerWithHidden(entries)
	for _, group := range byCause(entries) {
		finding, about := w.join(group)
		// A waiver that covers a standing finding is withheld, and adding it again would not help.
		if len(w.covering(about, "")) > 0 {
			finding.Waiver = ""
		}
		if finding.Waiver != "" {
			finding.Waiver = config.Suggest(about.entry(""))
			for _, e := range group {
				finding.Waiver = config.Join(finding.Waiver, e.uncovers...)
			}
		}
		w.Report.Findings = append(w.Report.Findings, finding)
	}
	return entries
}

// offerWithHidden keeps an offered waiver from bringing out a finding that then blocks in its place.
func (w *world) offerWithHidden(entries []*entry) {
	superseded := supersededBy(entries)
	for _, e := range entries {
		if better := superseded[e.at()]; e.hidden && better != nil && w.Gate.Stops(e.finding) {
			better = cmp.Or(superseded[better.at()], better)
			better.uncovers = append(better.uncovers, e.finding.Waiver)
		}
	}
}

func (w *world) newEntry(r *rule.Rule, found engine.Finding) *entry {
	w.mention(r)
	show := w.Vault.Display
	e := &entry{rule: r, found: found, subject: w.subject(r, found), clusters: found.Clusters}
	if e.clusters == nil {
		e.clusters = w.clusters[found.Ref]
	}
	e.finding = report.Finding{
		Subject: e.subject.Subject, Effect: found.Effect, Size: found.Size,
		Message: show(found.Message), Fix: show(found.Fix), Cause: show(found.Cause), Deliberate: found.Deliberate, AlwaysBlocks: r.AlwaysBlocks,
	}
	w.weigh(e)
	for _, cluster := range e.clusters {
		e.finding.Clusters = append(e.finding.Clusters, w.name(cluster.Name))
	}
	for _, evidence := range found.Evidence {
		e.finding.Evidence = append(e.finding.Evidence, show(evidence))
	}
	if found.Loses == nil && found.Severity != report.Note && !r.IsBuiltIn() {
		w.Notice(report.LooseWaiver, report.Location{File: r.File}, "rule %s does not say what a finding `loses`, so its waivers go by its wording", r.ID)
	}
	if found.Fix == "" && found.Severity != report.Note {
		e.finding.Fix = r.DefaultFix()
	}
	if !r.AlwaysBlocks && e.finding.Severity != report.Note {
		e.finding.Waiver = config.Suggest(e.subject.entry(""))
	}
	return e
}

func (w *world) waiveFinding(r *rule.Rule, about subject, finding report.Finding) *config.Waiver {
	if r.AlwaysBlocks {
		return nil
	}
	return w.waive(about, asWaived(finding))
}

func asWaived(finding report.Finding) report.Waived {
	return report.Waived{Severity: finding.Severity, Message: finding.Message, Evidence: finding.Evidence}
}

// coveredFormerly gives the checks that the first release left out beside a waived error.
func coveredFormerly(entries []*entry) map[ruleAt]*config.Waiver {
	covered := map[ruleAt]*config.Waiver{}
	for _, e := range entries {
		for _, id := range e.rule.Supersedes {
			if e.formerWaiver != nil && e.finding.Severity == report.Error {
				covered[ruleAt{id, e.found.Ref}] = e.formerWaiver
			}
		}
	}
	return covered
}

// extendFormerWaivers keeps a plan passing that passed with a stored waiver. The errors that its
// finding hid are now listed under it; the warnings come out.
func (w *world) extendFormerWaivers(entries []*entry) {
	covered := coveredFormerly(entries)
	for _, e := range entries {
		if waiver := covered[e.at()]; waiver != nil && e.standsAsError() {
			w.file(waiver, e.subject, asWaived(e.finding))
			e.waived = true
		}
	}
}
