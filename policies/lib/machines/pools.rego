# One model of machines for every kind of cluster: pools, by a key that survives reordering.
#
# A pool has a name, a count, a set of roles, and `drain` where the cluster lets you choose.
package cattleguard.lib.pools

import data.cattleguard.lib.index
import data.cattleguard.lib.text
import data.cattleguard.lib.value

_role_names := ["etcd", "control plane", "worker"]

# describe reads "3 machines (etcd, control plane)".
describe(number, roles) := $"{text.plural(number, "machine")} ({concat(", ", ordered)})" if {
	ordered := [role |
		some role in _role_names
		role in roles
	]
	count(ordered) > 0
} else := text.plural(number, "machine")

# A role that is not known until apply counts as set; the check reports it as unverified.
_roles(pool) := _roles_from(object.filter(pool, _role_of_flag))

# Few sets of flags occur, and OPA remembers its answer for each.
_roles_from(flags) := {role |
	some name, flag in flags
	not flag in value.blanks
	role := _role_of_flag[name]
}

# The provider and the server spell these differently, and so do node pools.
_role_of_flag := {
	"etcd_role": "etcd", "etcdRole": "etcd", "etcd": "etcd",
	"control_plane_role": "control plane", "controlPlaneRole": "control plane",
	"control_plane": "control plane", "controlPlane": "control plane",
	"worker_role": "worker", "workerRole": "worker", "worker": "worker",
}

_count(pool, attribute) := pool[attribute] if {
	is_number(pool[attribute])
} else := "unknown" if {
	value.opaque(pool[attribute])
} else := to_number(pool[attribute]) if {
	regex.match(`^\d+$`, value.text(pool, attribute))
} else := 1

# planned reads the pools of a rancher2_cluster_v2 or a rancher2_cluster.
planned(values) := v2(values) if {
	values.rke_config[0].machine_pools
} else := object.union(_nodes(values), _hosted(values))

v2(values) := index.unique([[pool.name, _v2_pool(pool)] | some pool in values.rke_config[0].machine_pools])

_v2_pool(pool) := {
	"name": $"pool {pool.name}",
	"count": _count(pool, "quantity"),
	"roles": _roles(pool),
	"drain": object.get(pool, "drain_before_delete", false) == true,
	"config": value.text(config, "name"),
	"credential": value.text(pool, "cloud_credential_secret_name"),
	"kind": value.text(config, "kind"),
} if {
	# Pools often share a config, and then share these answers.
	config := object.get(pool, ["machine_config", 0], {})
}

live_v2(cluster) := index.unique([[pool.name, _live_pool(pool)] | some pool in cluster.spec.rkeConfig.machinePools])

_live_pool(pool) := {
	"name": $"pool {pool.name}",
	"count": _count(pool, "quantity"),
	"roles": _roles(pool),
	"config": value.text(pool, ["machineConfigRef", "name"]),
	"credential": value.text(pool, "cloudCredentialSecretName"),
	"kind": value.text(pool, ["machineConfigRef", "kind"]),
}

_nodes(values) := index.unique([[node.address, pool] |
	some node in values.rke_config[0].nodes
	roles := {replace(role, "controlplane", "control plane") | some role in node.role}
	pool := {"name": $"node {node.address}", "count": 1, "roles": roles}
])

_hosted(values) := index.unique([[group.name, pool] |
	some [config, list, attribute] in [
		["eks_config_v2", "node_groups", "desired_size"],
		["aks_config_v2", "node_pools", "count"],
		["gke_config_v2", "node_pools", "initial_node_count"],
	]
	some group in values[config][0][list]
	pool := {
		"name": $"node group {group.name}",
		"count": _count(group, attribute),
		"roles": {"worker"},
		"autoscaled": _autoscaled(group),
		"template": _hosted_template(config, group),
	}
])

# The cloud replaces a group's nodes when one of these changes. Spot groups have their instance types elsewhere.
_hosted_template("eks_config_v2", group) := object.union(
	object.filter(group, _eks_template_fields(group)),
	{"launch_template": object.get(group, ["launch_template", 0, "version"], null)},
)

_hosted_template("aks_config_v2", group) := object.filter(group, ["orchestrator_version"])

_hosted_template("gke_config_v2", group) := {
	"version": value.text(group, "version"),
	"image_type": value.text(group, ["config", 0, "image_type"]),
}

_eks_template_fields(group) := {"disk_size", "ec2_ssh_key", "image_id", "resource_tags", "user_data"} if {
	group.request_spot_instances == true
} else := {"disk_size", "ec2_ssh_key", "image_id", "instance_type", "resource_tags", "user_data"}

default _autoscaled(_) := false

_autoscaled(group) if group.enable_auto_scaling == true

# node_pool reads an RKE1 node pool, from the plan or the server.
node_pool(pool) := {
	"name": $"node pool {value.first([value.text(pool, "name"), value.text(pool, "hostnamePrefix")])}",
	"count": _count(pool, "quantity"),
	"roles": _roles(pool),
	"drain": object.get(pool, "drain_before_delete", false) == true,
}

# sides gives one change's pools before and after. It is undefined where they cannot be matched up.
sides(change) := _settled({change.id: node_pool(change.before)}, _node_pool_after(change)) if {
	change.type == "rancher2_node_pool"
} else := {"before": planned(change.before), "after": planned(change.after)} if {
	count(change.opaque) == 0
	not change.changed.aks_config_v2
} else := _settled(planned(change.before), planned(change.after)) if {
	every path, _ in change.opaque {
		not regex.match(_identifying_paths, path)
	}
}

_identifying_paths := concat("", [
	`^(rke_config|(eks|aks|gke)_config_v2)`,
	`(\.(machine_pools|nodes|node_groups|node_pools)(\.(name|address|role))?)?$`,
])

_node_pool_after(change) := {change.id: node_pool(change.after)} if {
	change.action in {"update", "no-op"}
} else := {change.address: node_pool(change.after)} if {
	change.action == "replace"
} else := {}

# A count that cannot be read is taken to stay as it is.
_settled(before, after) := {
	"before": {key: _sized(pool, object.get(after, [key, "count"], 1)) | some key, pool in before},
	"after": {key: _sized(_as_obeyed(pool, before, key), object.get(before, [key, "count"], 1)) | some key, pool in after},
}

# AKS ignores the count of a pool that scales itself.
_as_obeyed(pool, before, key) := object.union(pool, {"count": before[key].count}) if {
	pool.autoscaled
} else := pool

_sized(pool, other) := pool if {
	is_number(pool.count)
} else := object.union(pool, {"count": other}) if {
	is_number(other)
} else := object.union(pool, {"count": 1})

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

# may_disrupt rules out the usual updates cheaply: those that leave the pools alone, or only grow them.
may_disrupt(change) if {
	change.action == "update"
	attribute(change) != "quantity"
	not _only_grows(change)
}

_only_grows(change) if {
	{path |
		some path, _ in change.changed
		startswith(path, "rke_config.machine_pools.")
	} == {"rke_config.machine_pools.quantity"}
	every position, pool in change.before.rke_config[0].machine_pools {
		quantity := change.after.rke_config[0].machine_pools[position].quantity
		is_number(quantity)
		quantity >= max([pool.quantity, 1])
	}
}

# attribute is where a change's pools are in its block.
default attribute(_) := "quantity"

attribute(change) := min(_changed_lists(change.changed))

_changed_lists(changed) := {path |
	some path, _ in changed
	regex.match(_pool_lists, path)
}

_pool_lists := `\.(machine_pools|nodes|node_groups|node_pools)$`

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
