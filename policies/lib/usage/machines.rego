# The users of machine configs, node templates and drivers. Only deleting one of these ends its use:
# a pool that is given another template keeps its old nodes.
package cattleguard.lib.usage

import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.value

# These users are pools, as lib.clusters describes them.
_later("machine config") := clusters.pools_later

_now("node template") := index.group(_templated_nodes)

_now("rancher2_node_driver") := index.group(_driven_pools)

_now("rancher2_cluster_driver") := index.group({[lower(driver), _fixed_user(id, id, label, {id})] |
	some id, cluster in live.items("clusters")
	label := $"cluster {cluster.name}"
	some driver in [value.text(cluster, "driver"), value.text(cluster, ["genericEngineConfig", "driverName"])]
})

_templated_nodes contains [pool.nodeTemplateId, _fixed_user(id, pool.clusterId, label, {id})] if {
	some id, pool in live.items("node_pools")
	label := $"{pools.live_node_pool(pool).name} of cluster {live.cluster_name(pool.clusterId)}"
}

_templated_nodes contains [node.nodeTemplateId, _fixed_user(id, node.clusterId, label, {value.text(node, "nodePoolId")})] if {
	some id, node in live.items("nodes")
	not live.items("node_pools")[node.nodePoolId].nodeTemplateId == node.nodeTemplateId
	name := value.first([value.text(node, "nodeName"), value.text(node, "requestedHostname"), id])
	label := $"node {name} of cluster {live.cluster_name(node.clusterId)}"
}

_driven_pools contains [trim_suffix(lower(pool.kind), "config"), object.union(_cluster_user(id, cluster.ref), {"movable": false})] if {
	some id, cluster in clusters.now
	some pool in cluster.pools
}

_driven_pools contains [lower(template.driver), _fixed_user(id, value.text(pool, "clusterId"), label, {id})] if {
	some id, pool in live.items("node_pools")
	template := live.items("node_templates")[pool.nodeTemplateId]
	label := $"{pools.live_node_pool(pool).name} (node template {template.name})"
}

_fixed_user(id, cluster_id, label, owners) := {
	"id": id,
	"name": id,
	"label": label,
	"clusters": {clusters.with_id(cluster_id)},
	"owners": (owners | {cluster_id}),
	"movable": false,
}
