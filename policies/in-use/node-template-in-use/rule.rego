# METADATA
# title: A node template that is in use is deleted
# description: |
#   Rancher refuses with 405 to delete a node template that a node pool or a node uses, and the
#   provider retries until its timeout. Giving a pool another template affects only its new nodes,
#   so the old template stays in use until every old node is replaced.
# custom:
#   fix: Give the pools another template, replace their nodes, and then delete this one.
#   basis: Rests on reading Rancher's and the provider's source. It was not tried on a real server.
#   triggers:
#     - types: [rancher2_node_template]
#       actions: [delete, replace]
#       subject: node_templates
#       lookups: [node_pools, nodes]
#       evidence: [clusters]
package cattleguard.rules["node-template-in-use"]

import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.usage

findings contains result.error("refused", change, cause.explained(change, {
	"summary": $"refused: node template {changes.name(change)} is in use",
	"message": concat(" ", [
		$"The apply will fail: node template {changes.name(change)} is used by {text.join(usage.labels(users))},",
		"and Rancher refuses with 405 to delete it.",
	]),
	"fix": "Give the pools another template, replace their nodes, and then delete this one.",
	"clusters": usage.clusters_of(users),
	"size": count(users),
	"loses": usage.ids(users),
	"formerly": usage.labels(users),
})) if {
	some change in input.selected
	users := usage.blocking(change, "node template", change.id)
	count(users) > 0
}
