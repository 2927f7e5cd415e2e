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
import data.cattleguard.lib.fleet
import data.cattleguard.lib.text

findings contains cause.finding(change, {
	"severity": "error",
	"message": concat(" ", [
		$"Breaks {text.named("cluster", {pool.cluster | some pool in users})}: Rancher will allow deleting",
		$"machine config {changes.name(change)}, without which its pools cannot scale or replace a machine.",
	]),
	"evidence": text.lines({fleet.describe(pool) | some pool in users}),
	"loses": {[pool.cluster, pool.name] | some pool in users},
}) if {
	some change in changes.destroyed("rancher2_machine_config_v2")
	users := fleet.pools_later[change.id]
}
