# METADATA
# title: A machine config that pools use is deleted
# description: |
#   Rancher lets a machine config go while pools still point at it. Their machines keep running, but
#   the cluster stops reconciling: it cannot scale, upgrade or replace a machine. Removing the pool in
#   the same apply is fine.
# custom:
#   fix: Point the pools at another config first, or keep this one.
#   basis: The deletion is recorded on a real server. That the cluster then stalls rests on reading source.
#   triggers:
#     - types: [rancher2_machine_config_v2]
#       actions: [delete, replace]
#       subject: machine_configs
#       lookups: [provisioning_clusters]
package cattleguard.rules["machine-config-in-use"]

import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.lib.usage

findings contains result.error("breaks", change, cause.explained(change, {
	"summary": $"deletes the machine config of {summaries.list({pool.name | some pool in users})}",
	"message": concat(" ", [
		$"Breaks {text.named("cluster", {pool.cluster.name | some pool in users})}: Rancher will allow deleting",
		$"machine config {changes.name(change)}, without which its pools cannot scale or replace a machine.",
	]),
	"evidence": array.concat(text.lines({clusters.describe(pool) | some pool in users}), usage.elsewhere(change, users)),
	"clusters": {pool.cluster | some pool in users},
	"size": result.whole_cluster,
	"loses": {[pool.cluster, pool.key] | some pool in users},
	"formerly": {[pool.cluster.name, pool.name] | some pool in users},
})) if {
	some change in input.selected
	users := usage.stranded("machine config", change.id)
	count(users) > 0
}
