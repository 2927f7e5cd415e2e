# METADATA
# title: A cluster's cloud provider goes, changes, or lacks what it needs
# description: |
#   Rancher takes any `cloud-provider-name` for an RKE2 cluster, and the apply succeeds.
#
#   | Change | Severity |
#   |-|-|
#   | A running cluster leaves `harvester`, `rancher-vsphere` or `ovirt`, so RKE2 uninstalls that provider's charts | error |
#   | A running cluster gets a provider, or leaves another one | warning |
#   | The name is of a provider that Kubernetes no longer has, such as `azure` or `vsphere` from 1.30, or of none at all | error |
#   | `cloud-provider-config` has no name beside it, or is a malformed `secret://` reference | error |
#   | `harvester`, or `azure` before 1.30, has no `cloud-provider-config` | warning |
#   | `rancher-vsphere` has no values for its controller's chart | warning |
#   | `external` or `aws` has RKE2's own cloud controller disabled, and no manifest that could install another | warning |
#
#   A new cluster is judged too. A fault that a cluster has already is not reported.
# custom:
#   fix: The finding says what to restore or add.
#   basis: Rests on reading the source of Rancher and RKE2, and the documentation of Rancher and Harvester.
#   limits: |
#     The content of a cloud config, a manifest or a chart's values is not checked. A config that a machine's user data writes,
#     or a controller that is installed afterwards, is not seen, which is why their absence is only a warning.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - kubernetes_version
#         - rke_config.additional_manifest
#         - rke_config.chart_values
#         - rke_config.machine_global_config
#         - rke_config.machine_selector_config
#       reads: []
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config]}
package cattleguard.rules["cloud-provider-broken"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.cloud_providers
import data.cattleguard.lib.key_edits
import data.cattleguard.lib.release
import data.cattleguard.lib.result
import data.cattleguard.lib.settings
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.rules["cloud-provider-broken"].needs

findings contains result.finding(fault.severity, "breaks", change, {
	"attribute": _path(change, fault.key),
	"summary": fault.summary,
	"message": $"{_verbs[fault.severity]} cluster {changes.name(change)}: {fault.why}.",
	"fix": fault.fix,
	"size": result.whole_cluster,
	"loses": fault.loses,
}) if {
	some change in input.selected
	_has_a_provider(change)
	some group in key_edits.groups(change)
	some fault in _faults(change, group)
}

_verbs := {"error": "Breaks", "warning": "May break"}

_has_a_provider(change) if {
	contains(release.version(change, "after"), "rke2")
	not contains(release.version(change, "before"), "k3s")
	some side in ["before", "after"]
	some document in settings.documents(change, side)
	some key in ["cloud-provider-name", "cloud-provider-config"]
	document[key]
}

# A provider that goes is the one cause of whatever else is then amiss.
_faults(change, group) := moves if {
	moves := _moves(change, group)
	some move in moves
	_is_a_loss(move)
} else := unmet if {
	unmet := needs.unmet(change, "after", group) - needs.unmet(change, "before", group)
	count(unmet) > 0
} else := _moves(change, group)

_is_a_loss(move) if move.severity == "error"

_is_a_loss(move) if move.loses[1] == ""

_moves(change, group) := {object.union(_move(old, new), {"key": "cloud-provider-name", "loses": [old, new]}) |
	change.action == "update"
	old := cloud_providers.name_in(key_edits.config(change, "before", group))
	after := key_edits.config(change, "after", group)
	new := cloud_providers.name_in(after)
	old != new
	not value.opaque(new)
}

_move(old, new) := {
	"severity": "error",
	"summary": $"loses cloud provider {old}",
	"why": $"cloud-provider-name {_goes(old, new)}. RKE2 uninstalls {text.join(charts)}, so volumes no longer attach",
	"fix": $"Keep cloud-provider-name: {old}. To leave the provider, build a second cluster and move the workloads to it.",
} if {
	charts := cloud_providers.charts[old]
} else := {
	"severity": "warning",
	"summary": $"gets cloud provider {new} while it runs",
	"why": $"cloud-provider-name becomes {new}, but a node keeps the provider ID that it joined with, so the provider may not find it",
	"fix": "Replace every machine after the apply, or build a second cluster with the provider.",
} if {
	old == ""
} else := {
	"severity": "warning",
	"summary": $"loses cloud provider {old}",
	"why": $"cloud-provider-name {_goes(old, new)}. {object.get(_left_behind, old, _left_behind.external)}",
	"fix": $"Keep cloud-provider-name: {old}, or follow the provider's steps for a migration and then waive this finding.",
}

_left_behind := {
	"aws": "Nodes no longer take their names from EC2, and one whose name changes joins as a new node",
	"external": "The nodes' addresses, load balancers and volumes that came from that provider may stop working",
}

_goes(old, "") := $"{old} is removed"

_goes(old, new) := $"goes from {old} to {new}" if new != ""

# Where the key itself stays, the edit that made the fault is another one.
_path(change, key) := value.first(array.flatten([_paths_of(change, key), _paths_of(change, "cloud-"), _other_paths(change)]))

_paths_of(change, part) := sort({path |
	some [key, path] in settings.touched_keys(change)
	contains(key, part)
})

_other_paths(change) := [path |
	some path in ["rke_config.chart_values", "rke_config.additional_manifest", "kubernetes_version", "rke_config"]
	change.changed[path]
]
