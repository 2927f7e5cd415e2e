package collect

import (
	"cmp"
	"slices"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/report"
)

// weigh applies the stack's settings. A built-in note says that nothing is wrong, and stays one.
func (w *world) weigh(e *entry) {
	settings, finding := e.subject.stack.Config, &e.finding
	if finding.Severity = e.found.Severity; finding.Severity == report.Note && e.rule.IsBuiltIn() {
		return
	}
	finding.Severity = cmp.Or(report.Severity(settings.Severities[e.rule.ID]), finding.Severity)
	if len(settings.Clusters) == 0 || e.rule.AlwaysBlocks {
		return
	}
	var clusters []config.Cluster
	for _, cluster := range e.clusters {
		clusters = append(clusters, w.fleet.describe(cluster)...)
	}
	severity, failOn := settings.SeverityFor(e.rule.ID, string(finding.Severity), clusters), settings.FailOnFor(clusters)
	finding.Severity = report.Severity(severity.Value)
	decisive := severity.Entry
	// Where one cluster is left to the run's own fail-on, another's entry can only add a block.
	if !failOn.Unset || (report.Gate{FailOn: failOn.Value}).Blocks(finding.Severity) {
		finding.FailOn, decisive = failOn.Value, cmp.Or(decisive, failOn.Entry)
	}
	if decisive != nil {
		finding.SetAt = &report.Location{File: decisive.File, Line: decisive.Line}
	}
	for _, doubtful := range slices.Concat(severity.Doubtful, failOn.Doubtful) {
		w.Notice(report.UnreadCluster, report.Location{File: doubtful.File, Line: doubtful.Line},
			"cannot tell whether this entry matches a cluster, so the stricter setting applies: %s", w.fleet.whyUnread())
	}
}

func (f fleet) whyUnread() string {
	if f.live.Outdated {
		return "the snapshot has no cluster labels; take a new one"
	}
	return cmp.Or(f.live.Reason, "its name or labels are neither on the server nor in the plan")
}
