package check

import (
	"slices"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/report"
)

// waiverLedger applies waivers, and remembers which were used.
type waiverLedger struct {
	*run
	used map[*config.Waiver]bool
}

func newWaiverLedger(r *run) *waiverLedger {
	return &waiverLedger{r, map[*config.Waiver]bool{}}
}

func entryOf(w report.Waived) config.Entry {
	return config.Entry{Rule: w.Rule, Stack: w.Stack, Address: w.Address, Fingerprint: w.Fingerprint, Code: w.Code}
}

// waive files entry as waived if one of the stack's waivers covers it.
func (l *waiverLedger) waive(s *stack, entry report.Waived) bool {
	var first *config.Waiver
	for _, waiver := range s.config.Waivers {
		if !waiver.Expired(l.Now) && waiver.Covers(entryOf(entry)) {
			l.used[waiver] = true
			if first == nil {
				first = waiver
			}
		}
	}
	if first == nil {
		return false
	}
	entry.Reason, entry.Expires, entry.Added = l.vault.Display(first.Reason), first.Expires, first.Added
	entry.WaivedAt = report.Location{File: first.File, Line: first.Line}
	l.report.Waived = append(l.report.Waived, entry)
	return true
}

func (l *waiverLedger) addNotices() {
	var seen []*config.Config
	for _, s := range l.stacks {
		if slices.Contains(seen, s.config) {
			continue
		}
		seen = append(seen, s.config)
		for _, waiver := range s.config.Waivers {
			l.review(waiver, s.config)
		}
	}
}

func (l *waiverLedger) review(waiver *config.Waiver, owner *config.Config) {
	at := report.Location{File: waiver.File, Line: waiver.Line}
	inThisRun := slices.ContainsFunc(l.stacks, func(s *stack) bool { return s.config == owner && waiver.AppliesTo(s.name) })
	switch {
	case waiver.Expired(l.Now):
		l.notice(report.ExpiredWaiver, at, "the waiver for %s expired on %s (%s); renew or remove it", waiver.Rule, waiver.Expires, waiver.Reason)
	case l.used[waiver]:
	case waiver.Added:
		l.notice(report.UnusedWaiver, at, "this pull request adds a waiver for %s that is unused in this run (%s)", waiver.Rule, waiver.Reason)
	case inThisRun:
		l.notice(report.UnusedWaiver, at, "the waiver for %s is unused (%s); remove it if it has served", waiver.Rule, waiver.Reason)
	}
}
