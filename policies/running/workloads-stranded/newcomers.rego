# Describes the machines that the run adds to a cluster, as hosts. Each also has a `count`, and either the
# running nodes that are its `models`, or a `size` with as much as is known of it.
package cattleguard.rules["workloads-stranded"].newcomers

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.departures
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.nodes
import data.cattleguard.lib.pool_configs
import data.cattleguard.lib.pools
import data.cattleguard.lib.rebuilds
import data.cattleguard.lib.servers
import data.cattleguard.rules["workloads-stranded"].sizes

# of maps names, which no node can have, to the new machines of the cluster with that id.
of(cluster) := {"new machines": _unknown} if {
	_may_gain_anything(cluster)
} else := {$"new machines {position}": host | some position, [_, host] in sort(object.get(_by_cluster, cluster, set()))}

_unknown := {"labels": {}, "settled": set(), "taints": [], "count": 1, "models": set(), "size": {}}

_may_gain_anything(cluster) if {
	some workload in live.inside("workloads", cluster)
	regex.match(`cluster-autoscaler|karpenter`, workload.name)
}

_may_gain_anything(cluster) if cluster in _open_ended

_may_gain_anything(cluster) if servers.added[cluster]

# A new server's command is often not known until apply, so it may join a cluster that loses one of its type.
_may_gain_anything(cluster) if {
	some server in servers.removed[cluster]
	some type in input.plans[server.plan].other_creations
	contains(server.address, $"{type}.")
}

_open_ended contains cluster.ref.id if {
	some cluster in clusters.now
	some pool in cluster.pools
	pool.autoscaling
}

_open_ended contains clusters.management_id(change) if {
	some change in clusters.planned
	_hides_its_nodes(change)
}

_open_ended contains change.cluster if {
	some change in changes.written("rancher2_node_pool")
	not _only_shrinks(change)
}

_only_shrinks(change) if {
	object.keys(change.changed) == {"quantity"}
	change.after.quantity < change.before.quantity
}

_hides_its_nodes(change) if change.after.aks_config_v2[0].node_pools[_].enable_auto_scaling == true

_hides_its_nodes(change) if change.after.gke_config_v2[0].node_pools[_].autoscaling[0].enabled == true

_hides_its_nodes(change) if {
	some path, _ in change.opaque
	regex.match(`\.(machine_pools\.(quantity|machine_labels|taints)|desired_size|count|initial_node_count)\b`, path)
}

# The running nodes of such a pool may or may not take on its new labels, taints and roles.
_hides_its_nodes(change) if {
	some key, old in pools.sides(change).before
	new := pools.sides(change).after[key]
	not rebuilds.by_cluster(change)[key]
	some field in ["machine_labels", "taints", "roles"]
	object.get(old, field, null) != object.get(new, field, null)
}

_by_cluster := index.group(_from_pools | _from_configs)

_from_pools contains [clusters.management_id(change), [key, _host(change, key, pool, gained)]] if {
	some change in clusters.planned
	change.action == "update"
	some key, pool in pools.sides(change).after
	gained := pool.count - _kept(change, key)
	gained > 0
}

# A cluster that no plan has does not show its pools' labels.
_from_configs contains [departure.cluster.id, [$"{departure.key} rebuilt", host]] if {
	some change in changes.updated("rancher2_machine_config_v2")
	some departure in departures.of(change)
	host := object.union(_unknown, {
		"labels": _new_name, "settled": object.keys(_new_name), "taints": _taints(departure.pool),
		"count": departure.pool.count, "size": sizes.at_most(change.after),
	})
}

_kept(change, key) := 0 if {
	rebuilds.by_cluster(change)[key]
} else := object.get(pools.sides(change).before, [key, "count"], 0)

# A new machine of a pool has a name that no workload can know yet.
_new_name := {"kubernetes.io/hostname": "", "metadata.name": ""}

_host(change, key, pool, gained) := {
	"labels": object.union(_new_name, object.get(pool, "machine_labels", {})),
	"settled": (object.keys(_new_name) | _pool_labels(change)), "taints": _taints(pool),
	"count": gained, "models": _models(change, pool), "size": _size(change, key),
} if {
	change.type == "rancher2_cluster_v2"
} else := _hosted(key)

_hosted(group) := object.union(_unknown, {"labels": {label: group | some label in nodes.group_labels}, "settled": nodes.group_labels})

# Anything may put a label on a node, but one that some pool sets is taken to come from there alone.
# Kubernetes and the cloud set their own labels too.
_pool_labels(change) := {label |
	some side in ["before", "after"]
	some pool in change.pools[side]
	some label, _ in pool.machine_labels
	not regex.match(`^(topology\.|beta\.)?kubernetes\.io/|/instance-type$`, label)
}

# Rancher keeps workloads off the nodes that are no workers.
_taints(pool) := array.concat(object.get(pool, "taints", []), [_role_taints.etcd]) if {
	pool.roles == {"etcd"}
} else := array.concat(object.get(pool, "taints", []), [_role_taints["control plane"]]) if {
	not "worker" in pool.roles
} else := object.get(pool, "taints", [])

_role_taints := {
	"etcd": {"key": "node-role.kubernetes.io/etcd", "effect": "NoExecute"},
	"control plane": {"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"},
}

_models(change, pool) := union({nodes.in_pool(clusters.of_change(change), key) |
	not pool.config in _edited_configs
	some key, old in change.pools.before
	[old.kind, old.config] == [pool.kind, pool.config]
})

_edited_configs contains config.before.name if {
	some config in changes.updated("rancher2_machine_config_v2")
	count(rebuilds.real_edits(config)) > 0
}

_size(change, key) := sizes.at_most(config.after) if {
	[config] := pool_configs.candidates(change, pool_configs.placed(change, "after")[key])
} else := {}
