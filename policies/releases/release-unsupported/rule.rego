# METADATA
# title: A chart says that it is not made for this Rancher or this Kubernetes
# description: |
#   Rancher's own charts name the versions that they are made for, in the annotations `catalog.cattle.io/rancher-version`
#   and `catalog.cattle.io/kube-version`. Rancher's UI hides a chart that does not fit. The provider installs it all the
#   same, so this is a warning. A `kubeVersion` that does not fit is another matter: Helm refuses that.
# custom:
#   fix: Take a version of the chart that Rancher's UI offers for this cluster.
#   basis: |
#     A real Rancher handed over such charts, and Helm upgraded them.
#     That the provider asks for them in the same way rests on reading source.
#   limits: An app that keeps its version is not reported. If the run upgrades the cluster, only its new Kubernetes counts.
#   triggers:
#     - types: [rancher2_app_v2]
#       actions: [create, update, replace]
#       changed: [chart_name, chart_version]
#       reads: []
#       evidence: [clusters]
package cattleguard.rules["release-unsupported"]

import data.cattleguard.lib.releases

findings contains releases.finding("warning", "breaks", [change, release], harms) if {
	some [change, release] in releases.selected

	# The chart that an app brings along has the same ranges.
	release.chart == change.after.chart_name
	harms := {harm |
		some range in release.unsupported
		harm := releases.harm(
			$"is not made for this {range.product}",
			$"brings version {release.version} of its chart, which is made for {range.product} {range.wanted} and not for {range.found}",
			[range.product, release.version],
			"Take a version of the chart that Rancher's UI offers for this cluster.",
		)
	}
}
