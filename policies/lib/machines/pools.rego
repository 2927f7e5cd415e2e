# Judges pools, in the one form that Go gives them for every kind of cluster (internal/plan/pools.go).
#
# A cluster's pools are an object, by a key that survives reordering. A pool has:
#
#   name, roles     "pool web", and a set of "etcd", "control plane" and "worker"
#   count           a number, or "unknown"
#   drain           where the cluster lets you choose
#   template        for a hosted group: the values whose change replaces its nodes
#   kind, config, credential, paused      for RKE2 and K3s; also taints and machine_labels, if it has any
#   autoscaling, has_userdata, defaults   for RKE2 and K3s, where the server has them
#
# A change to a cluster or a node pool has `pools.before`, `pools.after` and the keys that are `pools.repeated`.
package cattleguard.lib.pools

import data.cattleguard.lib.index
import data.cattleguard.lib.text

role_names := ["etcd", "control plane", "worker"]

# sides gives a change's pools before and after, where a count that cannot be read stays as it is.
# It is undefined where the pools cannot be matched up.
sides(change) := change.pools.matched

# live_v2 gives the pools of an object of the lookup provisioning_clusters.
live_v2(cluster) := cluster.pools

# live_node_pool gives an object of the lookup node_pools as a pool, and one of nodes as a pool of one.
live_node_pool(item) := item.pool

# describe reads "3 machines (etcd, control plane)".
describe(number, roles) := $"{text.plural(number, "machine")} ({concat(", ", in_order(roles))})" if {
	count(roles) > 0
} else := text.plural(number, "machine")

in_order(roles) := [role |
	some role in role_names
	role in roles
]

# removals lists the pools that lose machines.
removals(both) := [{"key": key, "pool": pool, "lost": pool.count - left, "left": left} |
	some key, pool in both.before
	left := object.get(both.after, [key, "count"], 0)
	left < pool.count
]

total(members, role) := sum([pool.count |
	some pool in members
	role in pool.roles
])

# surviving counts the machines that have a role now and keep it.
surviving(both, role) := sum([min([pool.count, both.after[key].count]) |
	some key, pool in both.before
	role in pool.roles
	role in both.after[key].roles
])

# attribute is where a change's pools are in its block.
default attribute(_) := "quantity"

attribute(change) := min(_changed_lists(change.changed))

_changed_lists(changed) := {path |
	some path, _ in changed
	regex.match(`\.(machine_pools|nodes|node_groups|node_pools)$`, path)
}

# removal_text says what one pool loses.
removal_text(both, removal) := $"{removal.pool.name} goes from {removal.pool.count} to {removal.left}, losing {machines}" if {
	both.after[removal.key]
	machines := describe(removal.lost, removal.pool.roles)
} else := $"{removal.pool.name} is removed{_successor(both, removal.pool)} with its {describe(removal.lost, removal.pool.roles)}"

_successor(both, pool) := $" (renaming it to {min(added)} makes a new one)" if {
	not startswith(pool.name, "node pool")
	added := _added_by_roles(both)[pool.roles]
	count(added) == 1
} else := ""

_added_by_roles(both) := index.group({[new.roles, key] |
	some key, new in both.after
	not both.before[key]
})
