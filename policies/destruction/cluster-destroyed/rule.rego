# METADATA
# title: A cluster is destroyed or detached
# description: |
#   Deleting a cluster that Rancher provisioned deletes its machines, and with them every workload
#   and local volume. That is an error, also where Terraform then makes a new, empty one.
#
#   Deleting an imported cluster only detaches it: the workloads keep running, but its projects, their members and
#   `cattle-system` go. That is a warning. Sometimes only Rancher knows whether a cluster is imported. If Rancher cannot
#   be read then, the change is also unverified. Rancher refuses to delete its own cluster, `local`.
#
#   Forgetting, moving and importing destroy nothing, and raise nothing. Resources inside a destroyed cluster get no
#   finding of their own. The cluster's finding counts them.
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
#       lookups_by_id: [clusters]
#       evidence: [projects, nodes]
package cattleguard.rules["cluster-destroyed"]

import data.cattleguard.lib.cascade
import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.result
import data.cattleguard.lib.run
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.error("destroys", change, cause.of_loss(change, {
	"summary": _summary(change),
	"message": $"Destroys cluster {changes.name(change)}, with its machines and all that runs on them{_then(change)}.",
	"evidence": array.concat(_pools(change), _contents(change, ["dependent resource", "node", "project"])),
	"size": result.whole_cluster,
	"loses": [change.action, clusters.management_id(change)],
})) if {
	some change in input.selected
	not cascade.imported(change)
	not cascade.is_local(change)
}

findings contains result.warning("destroys", change, cause.of_loss(change, {
	"summary": "detaches the cluster from Rancher; its workloads keep running",
	"message": concat(" ", [
		$"Detaches imported cluster {changes.name(change)} from Rancher.",
		"Its workloads keep running, but its projects, their members and cattle-system go.",
	]),
	"evidence": _contents(change, ["project"]),
	"size": result.whole_cluster,
	"loses": ["detach", clusters.management_id(change)],
	"formerly": [_former_harm(change), clusters.management_id(change)],
})) if {
	some change in input.selected
	cascade.imported(change)
	not cascade.is_local(change)
}

findings contains result.error("refused", change, cause.explained(change, {
	"summary": "refused: Rancher's own cluster cannot be deleted",
	"message": "The apply will fail: Rancher refuses with 400 to delete local, the cluster that it runs on.",
	"size": result.whole_server,
	"loses": "local",
	"formerly": ["detach", clusters.management_id(change)],
})) if {
	some change in input.selected
	cascade.is_local(change)
}

unverified contains result.unverified(change, "partial", "the token does not see the cluster, so Rancher may have made it") if {
	live.status("clusters") == "partial"
	some change in input.selected
	_server_decides(change)
	not live.items("clusters")[clusters.management_id(change)]
}

decided contains result.ref(change) if {
	some change in input.selected
	not _server_decides(change)
}

_server_decides(change) if {
	cascade.looks_imported(change)
	not cascade.is_local(change)
}

# The first release took a cluster that still waits for its agent for one that Rancher made.
_former_harm(change) := change.action if {
	change.before.driver == ""
	not "rke_config" in object.keys(change.before)
} else := "detach"

_summary(change) := "destroys the cluster, and creates an empty one" if {
	change.action == "replace"
} else := "destroys the cluster, with all that runs on it"

_then(change) := $", and creates an empty one named {value.text(change.after, "name")}" if {
	change.action == "replace"
} else := ""

_pools(change) := text.lines({$"{pool.name}: {pools.describe(pool.count, pool.roles)}" | some pool in change.pools.before})

_contents(change, nouns) := [text.named(noun, _held[[clusters.management_id(change), noun]]) | some noun in nouns]

_held := index.group(_holdings)

_hit := {clusters.management_id(change) | some change in input.selected}

_holdings contains [[project.clusterId, "project"], project.name] if {
	some project in live.items("projects")
	project.clusterId in _hit
}

_holdings contains [[node.clusterId, "node"], name] if {
	some id, node in live.items("nodes")
	node.clusterId in _hit
	name := value.first([value.text(node, "nodeName"), value.text(node, "requestedHostname"), id])
}

_holdings contains [[change.cluster, "dependent resource"], change.address] if {
	some change in run.all_changes
	changes.destroys(change)
	cascade.with_cluster(change)
}
