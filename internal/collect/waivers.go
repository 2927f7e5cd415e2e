package collect

import (
	"cmp"
	"slices"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// ledger remembers which waivers were used.
type ledger map[*config.Waiver]bool

// waive files entry as waived if one of its stack's waivers covers it, and returns that waiver.
func (c *Collector) waive(about subject, entry report.Waived) *config.Waiver {
	var first *config.Waiver
	for _, waiver := range c.covering(about, entry.Code) {
		if waiver.Withheld != "" {
			continue
		}
		if c.ledger == nil {
			c.ledger = ledger{}
		}
		c.ledger[waiver], first = true, cmp.Or(first, waiver)
		if waiver.Fingerprint != "" && waiver.Fingerprint == about.former {
			c.Notice(report.LooseWaiver, report.Location{File: waiver.File, Line: waiver.Line},
				"the waiver for %s has a fingerprint of an earlier kind, which can cover more than was approved; replace it with %s", waiver.Rule, about.Fingerprint)
		}
	}
	if first != nil {
		c.file(first, about, entry)
	}
	return first
}

func (c *Collector) covering(about subject, code string) (waivers []*config.Waiver) {
	shown, unhidden := about.entry(code), about.entry(code)
	unhidden.Address = about.address
	for _, waiver := range about.stack.Config.Waivers {
		if (waiver.Covers(shown) || waiver.Covers(unhidden)) && !waiver.Expired(c.Now) {
			waivers = append(waivers, waiver)
		}
	}
	return waivers
}

func (c *Collector) file(waiver *config.Waiver, about subject, entry report.Waived) {
	entry.Subject, entry.Reason, entry.Expires, entry.Added = about.Subject, c.Vault.Display(waiver.Reason), waiver.Expires, waiver.Added
	entry.WaivedAt, entry.ApprovedBy = report.Location{File: waiver.File, Line: waiver.Line}, waiver.ApprovedBy
	c.Report.Waived = append(c.Report.Waived, entry)
}

// ReviewWaivers gives notice of those that have expired, were not used, or do not count yet.
func (c *Collector) ReviewWaivers(stacks []*stack.Stack) {
	var seen []*config.Config
	for _, s := range stacks {
		if slices.Contains(seen, s.Config) {
			continue
		}
		seen = append(seen, s.Config)
		if s.Config.WaitingIn != "" {
			c.Notice(report.NotYetActive, report.Location{File: s.Config.WaitingIn},
				"this pull request changes approvers, clusters, severities, or waivers without a fingerprint; they take effect once merged")
		}
		for _, waiver := range s.Config.Waivers {
			c.review(waiver, slices.ContainsFunc(stacks, func(other *stack.Stack) bool { return other.Config == s.Config && waiver.AppliesTo(other.Name) }))
		}
	}
}

func (c *Collector) review(waiver *config.Waiver, inThisRun bool) {
	at := report.Location{File: waiver.File, Line: waiver.Line}
	switch {
	case waiver.Expired(c.Now):
		c.Notice(report.ExpiredWaiver, at, "the waiver for %s expired on %s (%s); renew or remove it", waiver.Rule, waiver.Expires, waiver.Reason)
	case waiver.Withheld != "":
		c.Notice(report.WithheldWaiver, at, "the added waiver for %s (%s) does not count: %s", waiver.Rule, waiver.Reason, waiver.Withheld)
	case c.ledger[waiver] && waiver.HasPlaceholder():
		c.Notice(report.PlaceholderReason, at, "the waiver for %s still has the placeholder as its reason; write why it is intended", waiver.Rule)
	case c.ledger[waiver]:
	case waiver.Added:
		c.Notice(report.UnusedWaiver, at, "this pull request adds a waiver for %s that is unused in this run (%s)", waiver.Rule, waiver.Reason)
	case inThisRun:
		c.Notice(report.UnusedWaiver, at, "the waiver for %s is unused (%s); remove it if it has served", waiver.Rule, waiver.Reason)
	}
}
