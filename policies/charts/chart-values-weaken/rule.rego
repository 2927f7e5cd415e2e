# METADATA
# title: A bundled chart's values drop a safeguard
# description: |
#   The network plugin, the ingress controller and the cloud provider take their settings from `chart_values`,
#   or from a HelmChartConfig in `additional_manifest`. A key that is removed goes back to the chart's default.
#
#   | Chart | Error | Warning |
#   |-|-|-|
#   | Cilium | encryption goes; policies or the host firewall are no longer enforced | less is encrypted; Hubble loses TLS |
#   | Calico, Canal, Flannel | WireGuard goes | pods may reach their node |
#   | ingress-nginx | | snippets are allowed; Ingresses go unchecked; an allow list, a web firewall or a TLS setting goes |
#   | Traefik | | its API needs no login; it trusts any client's headers; routes cross namespaces |
#   | vSphere | | vCenter's certificate is no longer checked |
#
#   For a new cluster, each of these that differs from the chart's default is a warning.
# custom:
#   fix: Keep the old value, or waive the finding if the safeguard is meant to go.
#   basis: Rests on the values and templates of the charts that RKE2 bundles, and on each project's documentation.
#   limits: Only the keys in the rule's table are known. Any other key that has no row of its own is listed as not judged.
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [update], changed: [rke_config.chart_values, rke_config.additional_manifest], reads: []}
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config]}
package cattleguard.rules["chart-values-weaken"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.chart_edits
import data.cattleguard.lib.result
import data.cattleguard.rules["chart-values-weaken"].keys

findings contains result.finding(_severity(change, row), "weakens", change, {
	"attribute": row.path,
	"summary": row.summary,
	"message": $"Weakens cluster {changes.name(change)}: {row.edit}. {row.so}.",
	"fix": row.fix,
	"size": result.whole_cluster,
	"loses": row.facts,
}) if {
	some change in input.selected
	some row in chart_edits.matching(change, keys.table)
}

_severity(change, row) := row.severity if {
	change.action == "update"
} else := "warning"
