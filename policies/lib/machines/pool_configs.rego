# Joins the pools of RKE2 and K3s clusters to the machine configs that the run manages.
#
# A placed pool is a pool as lib.pools describes it, with its `key`, its `os`, and its cluster's `ref` and `distribution`.
package cattleguard.lib.pool_configs

import data.cattleguard.lib.addresses
import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
import data.cattleguard.lib.settings
import data.cattleguard.lib.value

# placed gives the pools that have machines on one side of a change to a cluster, by key.
placed(change, side) := {key: object.union(pool, place) |
	values := change[side]
	systems := _systems(value.items(values, ["rke_config", 0, "machine_pools"]))
	ref := {"id": clusters.management_id(change), "name": value.text(values, "name")}
	distribution := settings.distribution(values)
	namespace := clusters.workspace(values)
	some key, pool in change.pools[side]
	pool.count != 0
	place := {
		"key": key,
		"os": object.get(systems, key, "linux"),
		"ref": ref,
		"distribution": distribution,
		"config_id": $"{namespace}/{pool.config}",
	}
}

# Of two pools with one name, the first counts.
_systems(written) := index.unique_last([[pool.name, pool.machine_os] |
	some pool in array.reverse(written)
	is_string(pool.machine_os)
	pool.machine_os != ""
])

# placed_before gives the pools that run when the write arrives. A new cluster has none.
placed_before(change) := placed(change, "before") if {
	change.action == "update"
} else := {}

# candidates lists the changes to the machine configs that a pool may name. A new config has no name yet,
# and a plan does not say which pool waits for which, so there can be several. What holds for them all holds for the pool.
candidates(change, pool) := [_configs[position] | some position in _awaited(change, pool)] if {
	awaits_config(pool)
} else := [_configs[position] | some position in _by_id[pool.config_id]]

# awaits_config is true for a pool whose machine config is made in the same apply.
awaits_config(pool) if pool.config in {"", "(unknown)"}

# users lists the pools that name an existing machine config after the run, in any plan or else on the server.
users(config) := _planned_users[config.id] if {
	_planned_users[config.id]
} else := object.get(_live_users, config.id, set())

# clusters_of names the clusters that are known to use a machine config after the run, be it new or not.
clusters_of(config) := object.get(_clusters_by_new_config, [[config.plan, config.address]], set()) if {
	refusal.is_new(config)
} else := {pool.ref | some pool in users(config)}

# is_in_a_plan is true if the plans show who uses a machine config. Only one cluster can own it.
is_in_a_plan(config) if config.id in _planned_ids

# driver is the name of the block that a machine config's values have, such as vsphere_config.
driver(values) := min({block |
	some block, blocks in values
	endswith(block, "_config")
	is_object(blocks[0])
})

# driver_of gives that name for a pool. It is undefined for a driver that the provider lacks.
driver_of(change, pool) := _drivers[pool.kind] if {
	refusal.is_given(pool.kind)
} else := min(found) if {
	found := {driver(config.after) | some config in candidates(change, pool)}
	count(found) == 1
}

_drivers := {
	"Amazonec2Config": "amazonec2_config", "AzureConfig": "azure_config", "DigitaloceanConfig": "digitalocean_config",
	"GoogleConfig": "google_config", "HarvesterConfig": "harvester_config", "LinodeConfig": "linode_config",
	"NutanixConfig": "nutanix_config", "OpenstackConfig": "openstack_config", "VmwarevsphereConfig": "vsphere_config",
}

_configs := changes.of("rancher2_machine_config_v2")

_by_id := index.group({[config.id, position] |
	some position, config in _configs
	config.action in {"no-op", "update"}
})

_awaited(change, pool) := _keyed(_keyed(found, pool.key), _last_key(change.address)) if {
	beside := object.get(_new_by_module, [[change.plan, _module(change)]], set())
	referred := {position |
		some block in referred_blocks(change)
		some position in _new_by_block[[change.plan, block]]
	}
	found := _first_with_members([referred & beside, referred, beside])
}

# referred_blocks are those that the pools take their configs' names from. A dynamic block shows none.
referred_blocks(change) := object.get(change.sources, "rke_config.machine_pools.machine_config.name", [])

# Of the instances of a for_each, the one with the pool's or the cluster's own key is meant.
_keyed(positions, key) := _first_with_members([matching, positions]) if {
	matching := {position |
		key != ""
		some position in positions
		_last_key(_configs[position].address) == key
	}
}

default _last_key(_) := ""

_last_key(address) := addresses.word(key) if {
	key := array.reverse(addresses.keys(address))[0].key
	addresses.is_named(key)
}

default _first_with_members(_) := set()

_first_with_members(sets) := [members |
	some members in sets
	count(members) > 0
][0]

_module(change) := split(change.address, $"{change.type}.")[0]

_new_by_module := index.group({[[config.plan, _module(config)], position] |
	some position, config in _configs
	refusal.is_new(config)
})

_new_by_block := index.group({[[config.plan, config.block], position] |
	some position, config in _configs
	refusal.is_new(config)
})

_clusters_by_new_config := index.group({[[config.plan, config.address], pool.ref] |
	some change in changes.written("rancher2_cluster_v2")
	some pool in placed(change, "after")
	[config] := candidates(change, pool)
})

_planned_users := index.group({[pool.config_id, pool] |
	some change in changes.of("rancher2_cluster_v2")
	some pool in placed(change, "after")
})

_planned_ids := {$"{clusters.workspace(change.before)}/{pool.config}" |
	some change in changes.of("rancher2_cluster_v2")
	some side in ["before", "after"]
	some pool in change.pools[side]
}

# The os is "" where a snapshot, or the cluster itself, does not have it.
_live_users := index.group({[clusters.config_id(clusters.now[id], pool), object.union(pool, place)] |
	some id, cluster in live.items("provisioning_clusters")
	clusters.later[id]
	some stored in cluster.spec.rkeConfig.machinePools
	pool := cluster.pools[stored.name]
	pool.count != 0
	place := {
		"key": stored.name,
		"os": value.text(stored, "machineOS"),
		"ref": clusters.now[id].ref,
		"distribution": settings.distribution({"kubernetes_version": value.text(cluster.spec, "kubernetesVersion")}),
	}
})
