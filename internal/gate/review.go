package gate

import (
	"slices"
	"time"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// ReviewSettings gives notice of what in the stacks' settings has expired, does nothing, or does not count yet.
func ReviewSettings(stacks []*stack.Stack, used []*config.Waiver, fleets []Fleet, now time.Time) (notices []report.Notice) {
	var seen []*config.Config
	for _, s := range stacks {
		if slices.Contains(seen, s.Config) {
			continue
		}
		seen = append(seen, s.Config)
		if s.Config.WaitingIn != "" {
			notices = append(notices, report.NewNotice(report.NotYetActive, s.Config.WaitingIn, 0,
				"this pull request changes approvers, clusters, severities, or waivers without a fingerprint; they take effect once merged"))
		}
		for _, waiver := range s.Config.Waivers {
			inThisRun := slices.ContainsFunc(stacks, func(other *stack.Stack) bool { return other.Config == s.Config && waiver.AppliesTo(other.Name) })
			notices = append(notices, reviewWaiver(waiver, slices.Contains(used, waiver), inThisRun, now)...)
		}
		notices = append(notices, reviewClusters(s.Config, fleets)...)
	}
	return notices
}

func reviewWaiver(waiver *config.Waiver, used, inThisRun bool, now time.Time) []report.Notice {
	notice := func(kind, format string, args ...any) []report.Notice {
		return []report.Notice{report.NewNotice(kind, waiver.File, waiver.Line, format, args...)}
	}
	switch {
	case waiver.Expired(now):
		return notice(report.ExpiredWaiver, "the waiver for %s expired on %s (%s); renew or remove it", waiver.Rule, waiver.Expires, waiver.Reason)
	case waiver.Withheld != "":
		return notice(report.WithheldWaiver, "the added waiver for %s (%s) does not count: %s", waiver.Rule, waiver.Reason, waiver.Withheld)
	case used && waiver.HasPlaceholder():
		return notice(report.PlaceholderReason, "the waiver for %s still has the placeholder as its reason; write why it is intended", waiver.Rule)
	case !used && waiver.Added:
		return notice(report.UnusedWaiver, "this pull request adds a waiver for %s that is unused in this run (%s)", waiver.Rule, waiver.Reason)
	case !used && inThisRun:
		return notice(report.UnusedWaiver, "the waiver for %s is unused (%s); remove the waiver if its change has been applied", waiver.Rule, waiver.Reason)
	}
	return nil
}

// reviewClusters finds the entries that certainly match no cluster: a slip in one would leave production unguarded.
func reviewClusters(settings *config.Config, fleets []Fleet) (notices []report.Notice) {
	if len(settings.Clusters) == 0 || len(fleets) == 0 {
		return nil
	}
	var clusters []config.Cluster
	for _, fleet := range fleets {
		clusters = append(clusters, fleet.all()...)
	}
	for _, entry := range settings.Clusters {
		if !slices.ContainsFunc(clusters, entry.MayMatch) {
			notices = append(notices, report.NewNotice(report.UnmatchedCluster, entry.File, entry.Line,
				"this entry under `clusters` matches no cluster on the server or in the plans, so it does nothing; check its name and labels"))
		}
	}
	return notices
}
