# METADATA
# title: A bundled chart's values break the cluster's network, DNS, ingress or storage
# description: |
#   These charts take their settings from `chart_values`, or from a HelmChartConfig in `additional_manifest`. Rancher hands the
#   values on unchecked, and Helm upgrades the chart on all nodes at once. A key that is removed goes back to the chart's default.
#
#   Some values cannot work, in a new cluster either:
#
#   - The cluster has `disable-kube-proxy`, and its network plugin does not replace kube-proxy, or lacks the API server's address.
#   - Cilium's routing settings contradict each other, or it shuts out Multus.
#   - CoreDNS no longer answers for services, or has another address than the kubelets give to pods.
#   - The chart refuses them, as with Hubble's UI without its relay, or a request above its limit.
#
#   Others do harm when they change in a running cluster:
#
#   | Chart | Keys |
#   |-|-|
#   | Cilium, Calico, Canal, Flannel | routing, tunnels, pod address ranges, masquerading, MTU, host ports, kube-proxy replacement |
#   | Multus | its daemon, its folders and Whereabouts |
#   | CoreDNS | its deployment, and the cache on each node |
#   | ingress-nginx, Traefik | host ports, the service, the ingress class, the nodes that run it, the PROXY protocol |
#   | vSphere, Harvester | the vCenter, the cloud config, the storage class, load balancers |
# custom:
#   fix: Keep the old value, or do what the finding says first and then waive it.
#   basis: Rests on the values and templates of the charts that RKE2 bundles, and on each project's documentation.
#   limits: |
#     Only the keys in the rule's tables are known. Any other key that has no row of its own is listed as not judged.
#     Values that reach a chart in another way, such as a file on the servers, are not seen.
#   supersedes: [release-refused]
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - rke_config.additional_manifest
#         - rke_config.chart_values
#         - rke_config.machine_global_config.disable-kube-proxy
#         - rke_config.machine_selector_config.config.disable-kube-proxy
#       reads: []
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config]}
package cattleguard.rules["chart-values-break"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.chart_edits
import data.cattleguard.lib.chart_values
import data.cattleguard.lib.result
import data.cattleguard.lib.settings
import data.cattleguard.lib.value
import data.cattleguard.rules["chart-values-break"].calico_pools
import data.cattleguard.rules["chart-values-break"].faults
import data.cattleguard.rules["chart-values-break"].network_keys
import data.cattleguard.rules["chart-values-break"].service_keys

findings contains result.finding(harm.severity, "breaks", change, {
	"attribute": harm.path,
	"summary": harm.summary,
	"message": $"{_verbs[harm.severity]} cluster {changes.name(change)}: {harm.edit}. {harm.so}.",
	"fix": harm.fix,
	"size": result.whole_cluster,
	"loses": harm.facts,
}) if {
	some change in input.selected
	some harm in _harms(change)
}

_verbs := {"error": "Breaks", "warning": "May disrupt"}

# A value that cannot work at all says more than the edit that led to it.
_harms(change) := new_faults | {edit |
	some edit in _harmful_edits(change)
	not edit.path in {fault.path | some fault in new_faults}
} if {
	new_faults := _new_faults(change)
}

_harmful_edits(change) := chart_edits.matching(change, _table) | calico_pools.harms(change) if {
	change.action == "update"
} else := set()

_table := object.union(network_keys.table, service_keys.table)

_new_faults(change) := {object.union(fault, {"path": _edited_path(change, fault), "facts": [fault.chart, fault.name]}) |
	some fault in faults.of(change, "after")
	not [fault.chart, fault.name] in _old_faults(change)
}

_old_faults(change) := {[fault.chart, fault.name] |
	change.action == "update"
	some fault in faults.of(change, "before")
}

# Of the keys that make up a fault, the first that is edited caused it. Otherwise a machine setting did.
_edited_path(change, fault) := value.first(array.flatten([
	[chart_values.path(change, fault.chart, key) |
		some key in fault.keys
		count({chart_values.at(chart_values.of(change, side, fault.chart), key) | some side in ["before", "after"]}) > 1
	],
	[path | some ["disable-kube-proxy", path] in settings.touched_keys(change)],
	[chart_values.attribute],
]))
