# METADATA
# title: A pool and its machines disagree about Windows
# description: |
#   A pool's `machine_os` picks the script that installs a node. The `os` of its vSphere machine config picks the
#   shell that runs that script. Rancher does not compare the two, and both default to `linux`. Where they differ,
#   the machines are made and never join the cluster.
#
#   The machines of a Windows pool do not join either unless all of this holds:
#
#   - the pool has the worker role and no other;
#   - the cluster is RKE2, and its network plugin is neither Canal nor Cilium;
#   - the machine config is for vSphere, the only driver of the provider's that Rancher starts Windows with.
# custom:
#   fix: Set the pool's machine_os and the machine config's os to the same value.
#   basis: Rancher takes such a pool. That its machines never join rests on reading the source of Rancher, its drivers and RKE2.
#   limits: |
#     What is in the template or image is not seen. A plan does not say which new pool takes which new machine config.
#     So the rule misses two new pools that each have the other's config, unless the configs' `for_each` keys are the
#     pools' names.
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config], lookups: [machine_configs], later: true}
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.machine_pools]
#       reads: []
#       lookups: [machine_configs]
#       later: true
#     - types: [rancher2_machine_config_v2]
#       actions: [update]
#       changed: [vsphere_config.os]
#       lookups: [provisioning_clusters]
#       later: true
package cattleguard.rules["windows-pool-unfit"]

import data.cattleguard.lib.live
import data.cattleguard.lib.pool_configs
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.settings
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains _finding(change, pool, _os_attribute, _mismatch(pool, system)) if {
	some change in _clusters
	some pool in _newly_paired(change)
	system := _config_os(change, pool)
	_differs(pool, system)
}

findings contains _finding(change, pool, "vsphere_config.os", _mismatch(pool, system)) if {
	some change in _configs
	system := _os_of(change.after)
	some pool in pool_configs.users(change)
	_differs(pool, system)
	not _differs(pool, _os_of(change.before))
	not [pool.ref, pool.key] in _pools_with_own_finding
}

# Which pool takes a new Windows config is not shown, but here no pool that could is a Windows pool.
findings contains result.error("breaks", change, {
	"attribute": _os_attribute,
	"summary": "machines never join: a Windows machine config has no Windows pool",
	"message": $"{config.address} makes Windows machines, which will never join: every pool that may use it has the machine_os linux.",
	"fix": `Set machine_os = "windows" on the pool that uses it.`,
	"loses": [config.block, "no Windows pool"],
}) if {
	some change in _clusters
	waiting := _awaiting_config(change)
	count(waiting) > 1
	{each.os | some each in waiting} == {"linux"}
	some pool in waiting
	some config in pool_configs.candidates(change, pool)
	config.block == config.address
	config.block in pool_configs.referred_blocks(change)
	_os_of(config.after) == "windows"
	not _has_idle_pool(change)
	not _has_certain_mismatch(change)
}

findings contains _finding(change, pool, problem.attribute, problem) if {
	some change in _clusters
	some key, pool in _windows_pools(pool_configs.placed(change, "after"))
	earlier := {old.facts | some old in _windows_problems(change, "before", _windows_pools(pool_configs.placed_before(change))[key])}
	some problem in _windows_problems(change, "after", pool)
	not problem.facts in earlier
}

unverified contains result.advisory(change, "not-in-snapshot", reason) if {
	input.server.mode == "snapshot"
	some change in _clusters
	some pool in _with_unmanaged_config(change)
	stored := _stored_config(pool)
	not stored.os
	reason := "the snapshot is from an earlier release, which did not keep a machine config's os; take a new one"
}

unverified contains result.advisory(change, "unknown", reason) if {
	some change in _configs
	some pool in pool_configs.users(change)
	pool.os == ""
	reason := $"the machine_os of {pool.name} of cluster {pool.ref.name} is not known, and must be the same as this os"
}

decided contains result.ref(change) if {
	some change in _clusters
	count(_with_unmanaged_config(change)) == 0
}

decided contains result.ref(change) if {
	some change in _configs
	pool_configs.is_in_a_plan(change)
}

_clusters := [change |
	some change in input.selected
	change.type == "rancher2_cluster_v2"
]

_configs := [change |
	some change in input.selected
	change.type == "rancher2_machine_config_v2"
]

_os_attribute := "rke_config.machine_pools.machine_os"

_finding(change, pool, attribute, problem) := result.error("breaks", change, {
	"attribute": attribute,
	"item": _item(change, pool),
	"summary": $"machines never join: {problem.brief}",
	"cause": problem.why,
	"message": $"The machines of {pool.name} will never join cluster {pool.ref.name}: {problem.why}.",
	"fix": problem.fix,
	"clusters": [pool.ref],
	"size": _size(pool),
	"loses": [pool.key, problem.facts],
})

_item(change, pool) := pool.key if {
	change.type == "rancher2_cluster_v2"
} else := ""

_size(pool) := pool.count if {
	is_number(pool.count)
} else := 1

_mismatch(pool, system) := {
	"brief": $"{pool.name} is {pool.os}, and its machine config {system}",
	"why": $"the pool's machine_os is {pool.os} and its machine config's os is {system}, so they get the wrong install script",
	"fix": $`Set machine_os = "{system}" on {pool.name}, or give it a machine config whose os is {_installed(pool)}.`,
	"facts": [pool.os, system],
}

# Rancher takes any other spelling for Linux.
_installed(pool) := "windows" if {
	pool.os == "windows"
} else := "linux"

_differs(pool, system) if {
	refusal.is_given(pool.os)
	_installed(pool) != system
}

_newly_paired(change) := [pool |
	earlier := pool_configs.placed_before(change)
	some key, pool in pool_configs.placed(change, "after")
	object.filter(pool, ["os", "kind", "config"]) != object.filter(object.get(earlier, key, {}), ["os", "kind", "config"])
]

_pools_with_own_finding := {[pool.ref, pool.key] |
	some change in _clusters
	some pool in _newly_paired(change)
}

_awaiting_config(change) := [pool |
	some pool in _newly_paired(change)
	pool_configs.awaits_config(pool)
]

_has_idle_pool(change) if change.pools.after[_].count == 0

_has_certain_mismatch(change) if {
	some pool in _awaiting_config(change)
	_differs(pool, _config_os(change, pool))
}

_with_unmanaged_config(change) := [pool |
	some pool in _newly_paired(change)
	pool.kind == "VmwarevsphereConfig"
	not pool_configs.awaits_config(pool)
	pool_configs.candidates(change, pool) == []
]

_stored_config(pool) := live.inside("machine_configs", "vmwarevsphereconfig")[pool.config_id]

# It is undefined for another driver, and where the pool's possible configs differ.
_config_os(change, pool) := _os_of(configs[0].after) if {
	configs := pool_configs.candidates(change, pool)
	count(configs) > 0
	every config in configs {
		_os_of(config.after) == _os_of(configs[0].after)
	}
} else := _system(_stored_config(pool).os) if {
	pool in _with_unmanaged_config(change)
}

_os_of(values) := _system(value.text(values.vsphere_config[0], "os"))

_system(written) := {"": "linux", "linux": "linux", "windows": "windows"}[lower(written)]

_windows_pools(placed) := {key: pool |
	some key, pool in placed
	pool.os == "windows"
}

_windows_problems(change, side, pool) := {problem |
	some need in ["roles", "distribution", "network", "driver"]
	problem := _unmet(need, {"change": change, "side": side, "pool": pool})
}

_unmet("roles", given) := {
	"attribute": $"rke_config.machine_pools.{replace(min(roles), " ", "_")}_role",
	"brief": $"Windows {given.pool.name} has {text.named("role", roles)}",
	"why": $"Windows machines can only be workers, and the pool has {text.named("role", roles)}",
	"fix": "Leave the pool only worker_role, and give the other roles to a Linux pool.",
	"facts": ["roles", roles],
} if {
	roles := given.pool.roles - {"worker"}
	count(roles) > 0
}

_unmet("distribution", given) := {
	"attribute": _os_attribute,
	"brief": $"Windows {given.pool.name} is in a K3s cluster",
	"why": "K3s does not run on Windows",
	"fix": "Put Windows pools in an RKE2 cluster.",
	"facts": ["k3s"],
} if {
	given.pool.distribution == "k3s"
}

_unmet("network", given) := {
	"attribute": _os_attribute,
	"brief": $"Windows {given.pool.name} cannot use {plugin}",
	"why": $"RKE2 does not start on Windows with the network plugin {plugin}",
	"fix": "Put Windows pools in a cluster that was created with the cni calico or flannel.",
	"facts": ["cni", plugin],
} if {
	given.pool.distribution == "rke2"
	configured := object.get(settings.on_servers(given.change, given.side, "sure"), "cni", null)
	plugin := min({word | some word in settings.words(configured)} & {"canal", "cilium"})
}

_unmet("driver", given) := {
	"attribute": _os_attribute,
	"brief": $"Windows {given.pool.name} is not on vSphere",
	"why": $"Rancher starts Windows machines only on vSphere, and the pool's machine config has a {driver}",
	"fix": "Use a vSphere machine config, or register the Windows machines by hand in a custom cluster.",
	"facts": ["driver", driver],
} if {
	driver := pool_configs.driver_of(given.change, given.pool)
	driver != "vsphere_config"
}
