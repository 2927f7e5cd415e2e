package gate

import (
	"cmp"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/present"
	"github.com/cattleguard/cattleguard/internal/report"
)

func waiverEntry(about present.Subject, code string) config.Entry {
	return config.Entry{
		Rule: about.Rule, Stack: about.Stack, Address: about.Address, Code: code,
		Fingerprint: about.Fingerprint, Earlier: []string{about.Loose, about.Unsealed},
	}
}

func (d *decider) waiveEach(entries []*entry) {
	for _, e := range entries {
		waiver := d.waiveFinding(e.About, e.Shown)
		if e.waived = waiver != nil; e.waived && waiver.Fingerprint == e.About.Loose {
			e.looseWaiver = waiver
		}
	}
	// A plan that passed with a waiver of the first release must go on passing. The errors that its
	// finding hid are listed under that waiver; the warnings come out.
	covered := coveredLoosely(entries)
	for _, e := range entries {
		if waiver := covered[e.at()]; waiver != nil && e.standsAsError() {
			d.file(waiver, e.About, asWaived(e.Shown))
			e.waived = true
		}
	}
}

// coveredLoosely gives the checks that the first release left out beside a waived error.
func coveredLoosely(entries []*entry) map[ruleAt]*config.Waiver {
	covered := map[ruleAt]*config.Waiver{}
	for _, e := range entries {
		for _, id := range e.Rule.Supersedes {
			if e.looseWaiver != nil && e.Shown.Severity == report.Error {
				covered[ruleAt{id, e.Ref}] = e.looseWaiver
			}
		}
	}
	return covered
}

// waiveGroups reports whether a waiver accepted a joint finding, or a finding with what it hides.
func (d *decider) waiveGroups(entries []*entry, gaps []present.Gap) (accepted bool) {
	behind := hiddenBehind(entries, gaps)
	for _, group := range byCause(entries) {
		if len(group[0].About.In.Config.Waivers) == 0 || group[0].Shown.AlwaysBlocks {
			continue
		}
		joint, about := join(group)
		var waiver *config.Waiver
		if hidden := behind.of(group); !hidden.isEmpty() {
			if waiver = d.match(hidden.beside(about), ""); waiver != nil {
				d.waiveHidden(hidden, waiver)
			}
		}
		if waiver == nil && len(group) > 1 {
			waiver = d.match(about, "")
		}
		if waiver != nil {
			d.file(waiver, about, asWaived(joint))
			for _, e := range group {
				e.waived, accepted = true, true
			}
		}
	}
	return accepted
}

func (d *decider) waiveHidden(hidden hidden, waiver *config.Waiver) {
	for _, e := range hidden.findings {
		d.file(waiver, e.About, asWaived(e.Shown))
		e.waived = true
	}
	for _, gap := range hidden.gaps {
		d.coveredGaps[ruleAt{gap.Rule.ID, gap.Ref}] = true
	}
}

func (d *decider) waiveFinding(about present.Subject, finding report.Finding) *config.Waiver {
	if finding.AlwaysBlocks {
		return nil
	}
	return d.waive(about, asWaived(finding))
}

func asWaived(finding report.Finding) report.Waived {
	return report.Waived{Severity: finding.Severity, Message: finding.Message, Evidence: finding.Evidence, Members: finding.Members}
}

// waive files entry as waived if one of its stack's waivers covers it, and returns that waiver.
func (d *decider) waive(about present.Subject, entry report.Waived) *config.Waiver {
	waiver := d.match(about, entry.Code)
	if waiver != nil {
		d.file(waiver, about, entry)
	}
	return waiver
}

// match notes the waivers that cover a subject as used, and returns the first.
func (d *decider) match(about present.Subject, code string) (first *config.Waiver) {
	for _, waiver := range d.covering(about, code) {
		if waiver.Withheld != "" {
			continue
		}
		d.Used, first = append(d.Used, waiver), cmp.Or(first, waiver)
		switch waiver.Fingerprint {
		case "", about.Fingerprint:
		case about.Loose:
			d.notice(report.LooseWaiver, waiver.File, waiver.Line,
				"the waiver for %s has a fingerprint of an earlier kind, which can cover more than was approved; replace it with %s", waiver.Rule, about.Fingerprint)
		default:
			d.notice(report.GuessableWaiver, waiver.File, waiver.Line,
				"the waiver for %s has a fingerprint from which a sensitive value can be guessed; replace it with %s", waiver.Rule, about.Fingerprint)
		}
	}
	return first
}

func (d *decider) covering(about present.Subject, code string) (waivers []*config.Waiver) {
	shown, unhidden := waiverEntry(about, code), waiverEntry(about, code)
	unhidden.Address = about.RealAddress
	for _, waiver := range about.In.Config.Waivers {
		if (waiver.Covers(shown) || waiver.Covers(unhidden)) && !waiver.Expired(d.now) {
			waivers = append(waivers, waiver)
		}
	}
	return waivers
}

func (d *decider) file(waiver *config.Waiver, about present.Subject, entry report.Waived) {
	entry.Subject, entry.Reason, entry.Expires, entry.Added = about.Subject, waiver.Reason, waiver.Expires, waiver.Added
	entry.WaivedAt, entry.ApprovedBy = report.Location{File: waiver.File, Line: waiver.Line}, waiver.ApprovedBy
	d.Waived = append(d.Waived, entry)
}

func (d *decider) notice(kind, file string, line int, format string, args ...any) {
	d.Notices = append(d.Notices, report.NewNotice(kind, file, line, format, args...))
}
