# METADATA
# title: A cluster is destroyed or detached
# description: |
#   Deleting a cluster that Rancher provisioned deletes its machines, and with them every workload
#   and local volume. That is an error, also where Terraform then makes a new, empty one.
#
#   Deleting an imported cluster only detaches it: the workloads keep running, but its projects,
#   their members and `cattle-system` go. That is a warning.
#
#   Forgetting, moving and importing destroy nothing, and raise nothing. Resources inside a destroyed
#   cluster get no finding of their own; this one counts them.
# custom:
#   fix: |
#     The finding says why the plan does this, and gives the `moved` block, the `removed` block or
#     the command that avoids it. If it is intended, waive it by its fingerprint.
#   basis: |
#     Deleting, renaming, moving and forgetting a `rancher2_cluster_v2` are recorded on a real server.
#     Detaching, and RKE1 and hosted clusters, rest on reading Rancher's source.
#   triggers:
#     - types: [rancher2_cluster, rancher2_cluster_v2]
#       actions: [delete, replace]
#       evidence: [clusters, projects, nodes]
package cattleguard.rules["cluster-destroyed"]

import data.cattleguard.lib.cascade
import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains cause.finding(change, {
	"severity": "error",
	"message": $"Destroys cluster {changes.name(change)}, with its machines and all that runs on them{_then(change)}.",
	"evidence": _contents(change),
	"loses": [change.action, cascade.management_id(change)],
}) if {
	some change in cascade.clusters
	not cascade.imported(change)
}

findings contains cause.finding(change, {
	"severity": "warning",
	"message": concat(" ", [
		$"Detaches imported cluster {changes.name(change)} from Rancher.",
		"Its workloads keep running, but its projects, their members and cattle-system go.",
	]),
	"evidence": [line | some line in _contents(change); startswith(line, "project")],
	"loses": ["detach", cascade.management_id(change)],
}) if {
	some change in cascade.clusters
	cascade.imported(change)
}

_then(change) := $", and creates an empty one named {value.text(change.after, "name")}" if {
	change.action == "replace"
} else := ""

_contents(change) := array.concat(
	text.lines({$"{pool.name}: {pools.describe(pool.count, pool.roles)}" | some pool in pools.planned(change.before)}),
	[text.named(noun, names) | some noun, names in _held[cascade.management_id(change)]],
)

_held[project.clusterId].project contains project.name if some project in live.items("projects")

_held[node.clusterId].node contains name if {
	some id, node in live.items("nodes")
	name := value.first([value.text(node, "nodeName"), value.text(node, "requestedHostname"), id])
}

_held[change.cluster]["dependent resource"] contains change.address if {
	some of_type in input.changes
	some change in of_type
	changes.destroys(change)
	cascade.with_cluster(change)
}
