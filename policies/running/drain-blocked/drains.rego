# Lists the drains that a change starts.
#
# A drain has the `cluster`, `attribute`, `gone`, `doubtful` and `chosen` of a departure, where gone means drained. It also has
# the `effect` that it is for, its `options`, and the `outcome` if it cannot evict a pod.
package cattleguard.rules["drain-blocked"].drains

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.departures
import data.cattleguard.lib.index
import data.cattleguard.lib.nodes
import data.cattleguard.lib.value
import data.cattleguard.lib.version
import data.cattleguard.rules["drain-blocked"].restarts

of(change) := union({_before_deletions(change), _before_restarts(change), _before_imported_upgrades(change)})

_before_deletions(change) := {object.union(departure, {"effect": effect, "options": {}, "outcome": outcome}) |
	some departure in departures.of(change)
	outcome := _deletion_outcome(change, departure)
	effect := {"removed": "shrinks", "shrunk": "shrinks", "rebuilt": "rebuilds"}[departure.how]
}

# It is undefined for machines that are not drained. Rancher never drains an etcd node of a node pool.
_deletion_outcome(change, departure) := "Rancher tries for three minutes, and then deletes the machine with its pods." if {
	change.type == "rancher2_node_pool"
	departure.pool.drain == true
	not "etcd" in departure.pool.roles
}

_deletion_outcome(_, departure) := "The cloud waits for its own time limit, and then fails the update or deletes the pods." if {
	departure.pool.template
	departure.how == "rebuilt"
}

_deletion_outcome(_, departure) := _timeout_outcome(object.get(_timeouts, [[departure.cluster.id, departure.key]], null)) if {
	departure.pool.kind
	departure.pool.drain == true
}

_timeout_outcome(seconds) := "The pool has no node_drain_timeout, so the machine stays cordoned and is never deleted." if {
	seconds == 0
} else := $"After the node_drain_timeout of {seconds} seconds, the machine is deleted with the pods that it still has." if {
	is_number(seconds)
} else := "The machine stays cordoned until the pool's node_drain_timeout, if it has one, and is then deleted with its pods."

# A pool that stays has its new timeout.
_timeouts := index.unique_last([[[clusters.management_id(change), pool.name], _timeout(pool)] |
	some change in changes.of("rancher2_cluster_v2")
	some side in ["before", "after"]
	some pool in value.items(change[side], ["rke_config", 0, "machine_pools"])
])

_timeout(pool) := pool.node_drain_timeout if {
	pool.node_drain_timeout != null
} else := 0

_before_restarts(change) := {{
	"cluster": cluster, "attribute": restart.attribute, "effect": "restarts", "options": options,
	"gone": restart.surely & members, "doubtful": restart.possibly & members, "chosen": 0,
	"outcome": "Rancher tries again without end, whatever the timeout, so the node stays cordoned and the change stops there.",
} |
	change.type == "rancher2_cluster_v2"
	cluster := clusters.of_change(change)
	count(nodes.of(cluster.id)) != 1
	some block, members in _tiers(cluster.id)
	options := change.after.rke_config[0].upgrade_strategy[0][block][0]
	options.enabled == true
	some restart in restarts.of(change)
}

_tiers(cluster) := {
	"control_plane_drain_options": nodes.servers(cluster),
	"worker_drain_options": object.keys(nodes.of(cluster)) - nodes.servers(cluster),
}

# The system-upgrade-controller drains with force, and deletes the data of emptyDirs.
_before_imported_upgrades(change) := {{
	"cluster": cluster, "attribute": $"{block}.version", "effect": "restarts", "options": {},
	"gone": members, "doubtful": set(), "chosen": 0,
	"outcome": "The node's upgrade job fails at its deadline, so the node stays cordoned on the old version and the upgrade stops there.",
} |
	some block in ["rke2_config", "k3s_config"]
	change.changed[$"{block}.version"]
	version.parts(change.before[block][0].version) <= version.parts(change.after[block][0].version)
	cluster := clusters.of_change(change)
	control_plane := nodes.with_role(cluster.id, "control-plane")
	some switch, members in {"drain_server_nodes": control_plane, "drain_worker_nodes": object.keys(nodes.of(cluster.id)) - control_plane}
	change.after[block][0].upgrade_strategy[0][switch] == true
}
