# METADATA
# title: Every machine of a pool is rebuilt
# description: |
#   Editing a `rancher2_machine_config_v2` in place makes Rancher replace every machine of every pool that uses the
#   config, also of pools in other stacks. A pool is rebuilt too if you point it at a config with other content. Before
#   Rancher 2.8, changing a pool's roles also rebuilds it. The same edit to many configs is one finding. EKS, AKS and
#   GKE replace a node group's nodes for a new image, version or launch template. A paused pool keeps its machines until
#   it is unpaused, and the finding says so.
#
#   These diffs rebuild nothing. They get no finding, and the list of changes explains them:
#
#   - The provider fills in a field that this server does not store.
#   - The provider clears a field, and the server sets it to its default again.
#   - The provider never sends the field, as with Azure's `docker_port`.
#   - No pool uses the config.
# custom:
#   fix: |
#     To rebuild one pool at a time, use two applies: the first makes a second machine config, and the
#     next points a pool at it.
#   basis: |
#     The edit and the harmless diffs are recorded on a real server. Roles before 2.8, paused pools
#     and hosted clusters rest on reading source.
#   limits: |
#     Without the server, a driver's defaults are known only for EC2, Google, OpenStack and vSphere. Any
#     update resets a field that was set in Rancher and that the provider does not read; that is not seen.
#   triggers:
#     - types: [rancher2_machine_config_v2]
#       actions: [update]
#       changed:
#         [amazonec2_config, azure_config, digitalocean_config, google_config, harvester_config,
#         linode_config, openstack_config, vsphere_config]
#       reads: []
#       subject: machine_configs
#       lookups: [provisioning_clusters]
#     - types: [rancher2_machine_config_v2]
#       actions: [update]
#       subject: machine_configs
#       lookups: [provisioning_clusters]
#       later: true
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - rke_config.machine_pools.machine_config
#         - rke_config.machine_pools.etcd_role
#         - rke_config.machine_pools.control_plane_role
#         - rke_config.machine_pools.worker_role
#       reads: []
#     - types: [rancher2_cluster]
#       actions: [update]
#       changed: [eks_config_v2.node_groups, aks_config_v2.node_pools, gke_config_v2.node_pools]
#       reads: []
package cattleguard.rules["machines-rebuilt"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.drivers
import data.cattleguard.lib.index
import data.cattleguard.lib.pools
import data.cattleguard.lib.rebuilds
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.rules["machines-rebuilt"].edits

findings contains _finding(change, users, {
	"attribute": min(rebuilds.real_edits(change)),
	"summary": $"rebuilds machines: {_briefly(change)}",
	"message": $"Rebuilds {text.plural(_total(now), "machine")}, because their machine config changes {edits.describe(change)}.",
	"together": concat("", ["Rebuilds {size} machines of {clusters}, because their machine configs change ", _jointly(change), "."]),
	"evidence": text.lines({concat("", [clusters.describe(pool), _once_unpaused(pool)]) | some pool in users}),
	"clusters": {pool.cluster | some pool in users},
	"size": _total(now),
	"loses": [_new_values(change), {[pool.cluster, pool.key, pool.count] | some pool in users}],
	"formerly": [_formerly_edited(change), {[pool.cluster.name, pool.name] | some pool in _all_users(change)}],
}) if {
	some change in _configs
	users := rebuilds.outdated_by_config(change)
	count(users) > 0
	now := rebuilds.by_config(change)
}

findings contains _finding(change, outdated, {
	"attribute": pools.attribute(change),
	"item": min(object.keys(outdated)),
	"summary": $"rebuilds {_pool_names(now)}{_shared_reason(now)}",
	"message": $"Rebuilds {text.plural(_total(now), "machine")} of cluster {changes.name(change)}.",
	"together": "Rebuilds {size} machines of {clusters}, whose pools get other settings.",
	"evidence": text.lines({_with_reason(pool) | some pool in outdated}),
	"fix": "Add a pool with the new settings in one apply, and remove the old one in the next.",
	"size": _total(now),
	"loses": {key: [pool.count, object.filter(pool.new, ["config", "template"])] | some key, pool in outdated},
	"formerly": object.keys(outdated),
}) if {
	some change in input.selected
	outdated := rebuilds.outdated_by_cluster(change)
	count(outdated) > 0
	now := rebuilds.by_cluster(change)
}

decided contains result.ref(change) if {
	some change in _configs
	every path in rebuilds.edits(change) {
		drivers.leaves_server_alone(change, path)
	}
}

_configs := [change |
	some change in input.selected
	change.type == "rancher2_machine_config_v2"
]

_finding(change, outdated, details) := result.warning("rebuilds", change, details) if {
	some pool in outdated
	not pool.waits
} else := result.warning("ignored", change, object.union(object.remove(details, ["together"]), {
	"summary": $"waits for paused {_pool_names(outdated)}, and then rebuilds its machines",
	"message": $"Rebuilds nothing while the pool is paused. Unpausing it will rebuild {text.plural(_total(outdated), "machine")}.",
	"fix": "To roll the change out now, set this on the pool:\n\npaused = false",
	"size": _total(outdated),
}))

_briefly(change) := edits.describe(change) if {
	count(edits.fields(change)) <= 2
} else := $"new {summaries.list(edits.fields(change))}"

# Edits of the same fields are one finding, whatever their values. Its message has the values where all agree on them.
_jointly(change) := edits.describe(change) if {
	count(_descriptions[edits.fields(change)]) == 1
} else := text.join(edits.fields(change))

_descriptions := index.group({[edits.fields(change), edits.describe(change)] |
	some change in _configs
	count(rebuilds.outdated_by_config(change)) > 0
})

_pool_names(outdated) := summaries.list({object.get(pool, "old", pool).name | some pool in outdated})

_shared_reason(outdated) := $": {min(reasons)}" if {
	reasons := {_short_reason(pool) | some pool in outdated}
	count(reasons) == 1
} else := ""

# A machine config's name is made from its cluster's, so a fleet would not share a summary that had it.
_short_reason(pool) := $"new {summaries.list(rebuilds.template_edits(pool.old, pool.new))}" if {
	pool.new.template
} else := "new roles" if {
	[pool.old.kind, pool.old.config] == [pool.new.kind, pool.new.config]
} else := "another machine config"

_once_unpaused(pool) := ", once it is unpaused" if {
	pool.waits
} else := ""

_with_reason(pool) := $"{pool.old.name}, {pools.describe(pool.count, pool.old.roles)}{_once_unpaused(pool)}: {_reason(pool)}"

_total(rebuilt) := sum([pool.count | some pool in rebuilt])

# Stored waivers go by these, the fields that never reach the driver included.
_new_values(change) := {path: drivers.setting(change.after, path) | some path in rebuilds.edits_less_defaults(change)}

# The first release took every cleared field for an edit.
_formerly_edited(change) := rebuilds.edits_less_defaults(change) | {path |
	some path in rebuilds.edits(change)
	drivers.setting(change.after, path) in {null, ""}
}

_all_users(change) := {pool |
	some pool in clusters.pools_later[change.id]
	pool.count != 0
}

_reason(pool) := $"its {text.join(rebuilds.template_edits(pool.old, pool.new))} changes" if {
	pool.new.template
} else := $"its machine config becomes a {pool.new.kind}" if {
	pool.old.config == pool.new.config
	pool.old.kind != pool.new.kind
} else := $"its roles become {text.join(pool.new.roles)}" if {
	pool.old.config == pool.new.config
} else := $"its machine config goes from {pool.old.config} to a new one" if {
	pool.new.config in {"", "(unknown)"}
} else := $"its machine config goes from {pool.old.config} to {pool.new.config}"
