# METADATA
# title: A node template that is in use is deleted
# description: |
#   Rancher refuses with 405 to delete a node template that a node pool or a node uses, and the
#   provider retries until its timeout. Giving a pool another template affects only its new nodes,
#   so the old template stays in use until every old node is replaced.
# custom:
#   fix: Give the pools another template, replace their nodes, and then delete this one.
#   basis: Rests on reading Rancher's and the provider's source; no recording shows it.
#   triggers:
#     - types: [rancher2_node_template]
#       actions: [delete, replace]
#       subject: node_templates
#       lookups: [node_pools, nodes]
#       evidence: [clusters]
package cattleguard.rules["node-template-in-use"]

import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.order
import data.cattleguard.lib.pools
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains cause.finding(change, {
	"severity": "error",
	"message": concat(" ", [
		$"The apply will fail: node template {changes.name(change)} is used by {text.join(users)},",
		"and Rancher refuses with 405 to delete it.",
	]),
	"fix": "Give the pools another template, replace their nodes, and then delete this one.",
	"loses": users,
}) if {
	some change in changes.destroyed("rancher2_node_template")
	users := {user.label | some user in _users[change.id]; not _gone(change, user)}
	count(users) > 0
}

_gone(change, user) if {
	some id in user.owners
	order.destroyed_before(change, id)
}

_users[pool.nodeTemplateId] contains {"owners": {id, pool.clusterId}, "label": label} if {
	some id, pool in live.items("node_pools")
	label := $"{pools.node_pool(pool).name} of cluster {live.cluster_name(pool.clusterId)}"
}

_users[node.nodeTemplateId] contains {"owners": {value.text(node, "nodePoolId"), node.clusterId}, "label": label} if {
	some id, node in live.items("nodes")
	not live.items("node_pools")[node.nodePoolId].nodeTemplateId == node.nodeTemplateId
	name := value.first([value.text(node, "nodeName"), value.text(node, "requestedHostname"), id])
	label := $"node {name} of cluster {live.cluster_name(node.clusterId)}"
}
