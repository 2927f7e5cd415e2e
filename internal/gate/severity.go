package gate

import (
	"cmp"
	"slices"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/present"
	"github.com/cattleguard/cattleguard/internal/report"
)

// weigh applies the stack's settings. A built-in note says that nothing is wrong, and stays one.
func (d *decider) weigh(found present.Finding) present.Finding {
	settings, finding := found.About.In.Config, &found.Shown
	if found.ByWording {
		d.notice(report.LooseWaiver, found.Rule.File, 0, "rule %s does not say what a finding `loses`, so its waivers go by its wording", found.Rule.ID)
	}
	if finding.Severity == report.Note && found.Rule.IsBuiltIn() {
		return found
	}
	finding.Severity = cmp.Or(report.Severity(settings.Severities[found.Rule.ID]), finding.Severity)
	if len(settings.Clusters) == 0 || found.Rule.AlwaysBlocks {
		return found
	}
	var clusters []config.Cluster
	for _, cluster := range found.Clusters {
		clusters = append(clusters, d.fleet.describe(cluster)...)
	}
	// What reaches the whole server is not one cluster's to let pass.
	if found.Everywhere {
		clusters = slices.Concat(clusters, d.fleet.all(), []config.Cluster{{Server: true}})
	}
	severity, failOn := settings.SeverityFor(found.Rule.ID, string(finding.Severity), clusters), settings.FailOnFor(clusters)
	finding.Severity = report.Severity(severity.Value)
	decisive := severity.Entry
	// Where one cluster is left to the run's own fail-on, another's entry can only add a block.
	if !failOn.Unset || blocks(failOn.Value, finding.Severity) {
		finding.FailOn, decisive = failOn.Value, cmp.Or(decisive, failOn.Entry)
	}
	if decisive != nil {
		finding.SetAt = &report.Location{File: decisive.File, Line: decisive.Line}
	}
	for _, doubtful := range slices.Concat(severity.Doubtful, failOn.Doubtful) {
		d.notice(report.UnreadCluster, doubtful.File, doubtful.Line,
			"cannot tell whether this entry matches a cluster, so the stricter setting applies: %s", d.fleet.whyUnread())
	}
	return found
}
