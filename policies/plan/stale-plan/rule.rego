# METADATA
# title: The apply undoes a change made since the plan
# description: |
#   Any update of a `rancher2_cluster_v2` sends the whole object, built from the plan. If someone
#   has added a pool, scaled one up or upgraded Kubernetes since the plan was made, the apply takes
#   that back, and the plan shows nothing of it.
#
#   It is an error if the apply undoes an upgrade, or removes machines that hold etcd or the control plane. It is a
#   warning if the apply removes only workers.
# custom:
#   fix: Plan again, and adopt the change in the configuration if it should stay.
#   basis: The overwrite is recorded on a real server for a template and a pool. For versions it rests on reading source.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       subject: provisioning_clusters
package cattleguard.rules["stale-plan"]

import data.cattleguard.lib.pools
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.lib.version

findings contains result.finding(min({undone.severity | some undone in lost}), "overwrites", change, {
	"summary": $"stale plan: {summaries.list(texts)}",
	"message": $"Undoes what changed on cluster {change.before.name} since the plan was made: {text.join(texts)}.",
	"cause": trim_space($"stale {summaries.cause(texts)}"),
	"loses": {undone.key | some undone in lost},
}) if {
	some change in input.selected
	cluster := input.live.provisioning_clusters.items[change.id]
	not cluster.metadata.resourceVersion == change.before.resource_version
	lost := _upgrade(change, cluster) | _growth(change, cluster)
	count(lost) > 0
	texts := {undone.text | some undone in lost}
}

_upgrade(change, cluster) := {{"severity": "error", "key": running, "text": what}} if {
	running := cluster.spec.kubernetesVersion
	running != change.before.kubernetes_version
	version.parts(running) > version.parts(change.after.kubernetes_version)
	what := $"Kubernetes goes back from {running} to {change.after.kubernetes_version}"
} else := set()

_growth(change, cluster) := {{"severity": _weight(pool.roles), "key": [key, pool.count, left], "text": what} |
	both := pools.sides(change)
	some key, pool in pools.live_v2(cluster)
	pool.count > object.get(both.before, [key, "count"], 0)
	left := object.get(both.after, [key, "count"], 0)
	left < pool.count
	what := $"{pool.name} loses {pools.describe(pool.count - left, pool.roles)}"
}

_weight(roles) := "warning" if {
	roles == {"worker"}
} else := "error"
