# METADATA
# title: Which clusters the changes touch, and what becomes of their machines
# description: |
#   This is no rule, and finds nothing. It gives the report its table of clusters, and the names in its list of changes.
#   Where a lookup
#   fails, the rules that rest on it report that.
# custom:
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [update], evidence: [nodes, provisioning_clusters]}
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config], evidence: [releases]}
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.machine_global_config, rke_config.machine_selector_config]
#       reads: []
#       evidence: [releases]
#     - types: [rancher2_secret*, rancher2_registry, rancher2_config_map_v2, rancher2_cloud_credential]
#       actions: [update]
#       evidence: [nodes, provisioning_clusters]
#     - {types: [rancher2_cluster], actions: [update], evidence: [nodes]}
#     - {types: [rancher2_machine_config_v2], actions: [update], evidence: [provisioning_clusters, machine_configs]}
#     - {types: [rancher2_cluster_v2, rancher2_cluster], actions: [delete, replace], evidence: [clusters, nodes]}
#     - {types: [rancher2_*], has: [cluster_id, project_id], evidence: [clusters]}
#     - {types: [rancher2_*_binding], actions: [create, delete, replace], evidence: [users]}
#     - {types: [rancher2_namespace, rancher2_project_role_template_binding], evidence: [projects]}
#     - types: [rancher2_pod_security_admission_configuration_template]
#       actions: [update]
#       changed: [defaults, exemptions]
#       evidence: [clusters, provisioning_clusters]
#     - {types: [rancher2_*]}
#     - {others: servers, actions: [delete, replace], evidence: [nodes, provisioning_clusters, clusters]}
#     - {others: registered servers, actions: [create], evidence: [clusters]}
#     - {others: buckets}
package cattleguard.account

import data.cattleguard.account.descriptions
import data.cattleguard.account.flag_lists
import data.cattleguard.account.flag_tables
import data.cattleguard.account.machine_configs
import data.cattleguard.account.machine_settings
import data.cattleguard.account.other_providers
import data.cattleguard.account.releases
import data.cattleguard.account.shared_data
import data.cattleguard.lib.access
import data.cattleguard.lib.cascade
import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.rebuilds
import data.cattleguard.lib.result
import data.cattleguard.lib.run
import data.cattleguard.lib.servers
import data.cattleguard.lib.usage
import data.cattleguard.lib.value

summary := {
	"touches": (_touches | other_providers.touches),
	"versions": _versions,
	"pools": (_pools | other_providers.pools),
	"descriptions": (descriptions.of_changes | other_providers.descriptions),
	"names": descriptions.names,
	"overrides": union({
		_overrides, flag_tables.outrank(flag_lists.overrides),
		machine_configs.overrides, machine_settings.overrides, other_providers.overrides, releases.overrides, shared_data.overrides,
	}),
}

# An override takes the place of a table's row, for one change.
_overrides contains {
	"change": result.ref(change),
	"attribute": "(created)",
	"effect": "grants",
	"text": "A user or a group gets a role.",
	"detail": $"{access.grant(change)}.",
} if {
	some change in access.bindings
	change.action in {"create", "replace"}
}

_overrides contains {"change": result.ref(change), "attribute": "(deleted)", "effect": "destroys", "text": "It goes with its cluster."} if {
	some change in _applied
	changes.destroys(change)
	cascade.with_cluster(change)
}

_applied := [change |
	some change in run.all_changes
	not change.action in {"no-op", "forget"}
]

_touches contains {"change": result.ref(change), "cluster": clusters.of_change(change)} if {
	some change in _applied
	change.type in clusters.types
}

_touches contains {"change": result.ref(change), "cluster": clusters.with_id(change.cluster)} if {
	some change in _applied
	startswith(change.type, "rancher2_")
	not change.type in clusters.types
	change.cluster != ""
	not result.ref(change) in _read_by_nodes
}

_touches contains {"change": result.ref(change), "cluster": cluster.ref} if {
	some change in shared_data.edits
	some id in shared_data.hit(change)
	cluster := clusters.now[id]
}

_touches contains {"change": result.ref(change), "cluster": pool.cluster} if {
	some change in changes.updated("rancher2_machine_config_v2")
	some pool in rebuilds.by_config(change)
}

_touches contains {"change": result.ref(change), "cluster": cluster} if {
	some change in changes.updated("rancher2_pod_security_admission_configuration_template")
	count(object.filter(change.changed, ["defaults", "exemptions"])) > 0
	some cluster in usage.clusters_of(usage.current("admission template", change.id))
}

# Where clusters back up with a credential, those are named, since only their nodes restart.
_touches contains {"change": result.ref(change), "cluster": cluster} if {
	some change in changes.updated("rancher2_cloud_credential")
	count(change.changed) > 0
	not result.ref(change) in _read_by_nodes
	some cluster in usage.clusters_of(usage.stranded("credential", change.id))
}

# Such an object lives in Rancher's own cluster, which is not what its edit hits.
_read_by_nodes := {result.ref(change) |
	some change in shared_data.edits
	count(shared_data.hit(change)) > 0
}

_versions contains {"cluster": clusters.of_change(change), "from": from, "to": to} if {
	some change in clusters.planned
	change.action == "update"
	some attribute, path in clusters.version_paths
	change.changed[attribute]
	from := value.text(change.before, path)
	to := value.text(change.after, path)
	to != ""
}

_pools contains _counted(cluster, key, both, object.get(_rebuilt, [[cluster, key]], 0)) if {
	some [cluster, both] in _sides
	some key in (object.keys(both.before) | object.keys(both.after))
}

# A pool whose machine config is edited may be in a cluster that no plan changes.
_pools contains _counted(cluster, key, {"before": {key: pool}, "after": {key: pool}}, rebuilt) if {
	some [cluster, key], rebuilt in _rebuilt
	not cluster in _clusters_with_sides
	pool := {"count": rebuilt, "roles": set()}
}

_counted(cluster, key, both, rebuilt) := {
	"cluster": cluster,
	"key": key,
	"roles": (object.get(both.before, [key, "roles"], set()) | object.get(both.after, [key, "roles"], set())),
	"added": after - kept,
	"removed": before - kept,
	"rebuilt": min([rebuilt, kept]),
	"standing": kept - min([rebuilt, kept]),
} if {
	before := _size(both.before, key)
	after := _size(both.after, key)
	kept := min([before, after])
}

_size(members, key) := members[key].count if {
	is_number(members[key].count)
} else := 0

_rebuilt := index.unique(_rebuilt_by_config | _rebuilt_by_cluster)

_rebuilt_by_config contains [[pool.cluster, pool.key], pool.count] if {
	some change in changes.updated("rancher2_machine_config_v2")
	some pool in rebuilds.by_config(change)
}

_rebuilt_by_cluster contains [[clusters.of_change(change), key], pool.count] if {
	some change in clusters.planned
	some key, pool in rebuilds.by_cluster(change)
}

_clusters_with_sides := {cluster | some [cluster, _] in _sides}

_sides contains [clusters.of_change(change), _with_nodes(clusters.management_id(change), _as_it_stands(change, pools.sides(change)))] if {
	some change in clusters.planned
	change.action == "update"
}

_sides contains [clusters.of_change(change), {"before": {}, "after": change.pools.after}] if {
	some change in clusters.planned
	change.action in {"create", "replace"}
}

_sides contains [clusters.of_change(change), {"before": standing.before, "after": {}}] if {
	some change in cascade.deleted_clusters
	clusters.management_id(change) in cascade.doomed
	standing := _with_nodes(clusters.management_id(change), {"before": change.pools.before, "after": change.pools.before})
}

_sides contains [clusters.with_id(change.cluster), _node_pool_sides(change)] if {
	some change in _applied
	change.type == "rancher2_node_pool"
	not cascade.with_cluster(change)
}

# Nodes that read an edited secret may be in a cluster that no plan changes.
_sides contains [cluster.ref, _with_nodes(cluster.ref.id, {"before": cluster.pools, "after": cluster.pools})] if {
	some id in union({shared_data.hit(change) | some change in shared_data.edits})
	not id in _updated_ids
	cluster := clusters.now[id]
}

_updated_ids := {change.id | some change in changes.updated("rancher2_cluster_v2")}

# The apply starts from what the server has, which may have changed since the plan.
_as_it_stands(change, both) := {"before": pools.live_v2(cluster), "after": both.after} if {
	cluster := live.items("provisioning_clusters")[change.id]
	cluster.metadata.resourceVersion != change.before.resource_version
} else := both

_node_pool_sides(change) := {"before": {}, "after": change.pools.after} if {
	change.action == "create"
} else := pools.sides(change)

# A cluster without pools has the nodes that were registered with it, each as a pool of one. other_providers counts those that go.
_with_nodes(cluster_id, both) := {"before": nodes, "after": nodes} if {
	count(both.before) + count(both.after) == 0
	nodes := {id: pools.live_node_pool(live.items("nodes")[id]) | some id in (_nodes[cluster_id] - servers.removed_machines(cluster_id))}
} else := both

_nodes := index.group({[node.clusterId, id] | some id, node in live.items("nodes")})
