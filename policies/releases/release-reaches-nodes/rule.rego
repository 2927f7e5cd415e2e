# METADATA
# title: A chart or a manifest gives pods access to their nodes
# description: |
#   A workload starts to run privileged, in the node's network or process namespace, or with the node's files.
#   Whoever takes over such a pod can take over its node.
#
#   A manifest's new workload counts too. A chart's new workload does not, since it is how that chart is made.
# custom:
#   fix: Check the values that give the pods this access. If they need it, waive it.
#   basis: The checks are those of Kubernetes' own Pod Security library.
#   limits: Added capabilities and host ports are not reported. Nor is a further host path, in a workload that has one already.
#   triggers:
#     - {types: [rancher2_app_v2], actions: [create, update], evidence: [clusters]}
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.additional_manifest, rke_config.chart_values]
#       reads: []
package cattleguard.rules["release-reaches-nodes"]

import data.cattleguard.lib.releases
import data.cattleguard.lib.text

findings contains releases.finding("warning", "weakens", [change, release], harms) if {
	some [change, release] in releases.selected
	harms := {_gain(release, item) |
		some item in release.objects
		_is_the_users_choice(release, item)
	}
}

_is_the_users_choice(_, item) if item.action in {"update", "restart"}

_is_the_users_choice(release, item) if {
	release.source == "manifest"
	item.action == "create"
}

_gain(release, item) := releases.harm(
	$"gives {item.name} access to its nodes",
	$"gives {releases.label(release, item)} {text.join(gained)}",
	[item.kind, item.namespace, item.name, gained],
	"Check the values that give the pods this access. If they need it, waive this.",
) if {
	gained := _powers_of(item, "after") - _powers_of(item, "before")
	count(gained) > 0
}

_powers := {
	"privileged": "privileged containers",
	"hostNamespaces": "the node's network or processes",
	"hostPathVolumes": "the node's files",
}

_powers_of(item, side) := {_powers[violation.check] | some violation in releases.listed(item, side, "violations")}
