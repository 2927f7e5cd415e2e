# Reads a cluster's Node objects. Each function takes the cluster's management id, unless it says otherwise.
package cattleguard.lib.nodes

import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.value

# of maps each node's name to its object.
of(cluster) := live.inside("cluster_nodes", cluster)

# has_none is true for a cluster that no node has joined yet. Nothing runs there, and there is nobody to ask.
has_none(cluster) if {
	listed := live.items("clusters")[cluster]
	listed.nodeCount == 0
	listed.connected == false
}

# labels has the node's name too, as lib.selectors expects.
labels(node) := object.union(value.fields(node, ["metadata", "labels"]), {"metadata.name": node.metadata.name})

# with_role takes "etcd", "control-plane" or "worker".
with_role(cluster, role) := {name |
	some name, node in of(cluster)
	node.metadata.labels[$"node-role.kubernetes.io/{role}"]
}

servers(cluster) := with_role(cluster, "etcd") | with_role(cluster, "control-plane")

# group_labels hold the name of a hosted cluster's node group.
group_labels := {"eks.amazonaws.com/nodegroup", "agentpool", "kubernetes.azure.com/agentpool", "cloud.google.com/gke-nodepool"}

# in_pool names the nodes of the pool with that key. It takes a cluster's `id` and `name`.
in_pool(cluster, key) := by_deployment | by_key if {
	by_deployment := object.get(_by_deployment, [[cluster.id, $"{cluster.name}-{key}"]], set())
	by_key := object.get(_by_key, [[cluster.id, key]], set())
}

_all contains [trim_prefix(lookup, "cluster_nodes/"), name] if {
	some lookup, list in input.live
	startswith(lookup, "cluster_nodes/")
	some name, _ in list.items
}

# An RKE2 or K3s pool is the machine deployment CLUSTER-POOL. Its machine sets add one word to that name, and its machines two.
_by_deployment := index.group({[[cluster, _deployment(of(cluster)[name])], name] | some [cluster, name] in _all})

_deployment(node) := regex.replace(node.metadata.annotations["cluster.x-k8s.io/owner-name"], `-[^-]+$`, "") if {
	node.metadata.annotations["cluster.x-k8s.io/owner-name"]
} else := regex.replace(machine, `-[^-]+-[^-]+$`, "") if {
	machine := value.first([value.text(node, ["metadata", "annotations", "cluster.x-k8s.io/machine"]), node.metadata.name])
}

_by_key := index.group(_keyed_by_node | _keyed_by_rancher)

_keyed_by_node contains [[cluster, key], name] if {
	some [cluster, name] in _all
	some key in object.filter(of(cluster)[name].metadata.labels, group_labels | {"rke.cattle.io/rke-machine-pool-name"})
}

# Another provider's server goes by its node's name.
_keyed_by_node contains [[cluster, name], name] if some [cluster, name] in _all

# An entry in an RKE1 cluster's `nodes` goes by its address.
_keyed_by_node contains [[cluster, entry.address], name] if {
	some [cluster, name] in _all
	some entry in of(cluster)[name].status.addresses
}

_keyed_by_rancher contains [[node.clusterId, node.nodePoolId], node.nodeName] if {
	some node in live.items("nodes")
	of(node.clusterId)[node.nodeName]
}
