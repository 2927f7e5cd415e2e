# The clusters of a run, in a state or not: as they are now, and as all the applies leave them.
package cattleguard.lib.clusters

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.value

types := ["rancher2_cluster", "rancher2_cluster_v2"]

# planned are the changes to clusters of either type.
planned := array.concat(changes.of("rancher2_cluster"), changes.of("rancher2_cluster_v2"))

# version_paths has the attributes that hold a Kubernetes version, each with its path in the values.
version_paths := {
	"kubernetes_version": ["kubernetes_version"],
	"rke_config.kubernetes_version": ["rke_config", 0, "kubernetes_version"],
	"rke2_config.version": ["rke2_config", 0, "version"],
	"k3s_config.version": ["k3s_config", 0, "version"],
	"eks_config_v2.kubernetes_version": ["eks_config_v2", 0, "kubernetes_version"],
	"aks_config_v2.kubernetes_version": ["aks_config_v2", 0, "kubernetes_version"],
	"gke_config_v2.kubernetes_version": ["gke_config_v2", 0, "kubernetes_version"],
}

# management_id is the id that objects inside a cluster know it by. It is "" for a new one.
management_id(change) := value.first([value.text(change.before, "cluster_v1_id"), change.id])

# of_change and with_id name a cluster as a finding does.
of_change(change) := {"id": management_id(change), "name": changes.name(change)}

with_id(id) := {"id": id, "name": object.get(_planned_names, id, live.cluster_name(id))}

_planned_names := index.unique({[management_id(change), changes.name(change)] | some change in planned})

# now holds the RKE2 and K3s clusters, by id. The server's word counts over a state's.
now := object.union(object.remove(_in_state, object.keys(_on_server)), _on_server)

# later holds them by id, or by plan and address where an apply writes them.
later := object.union(object.remove(now, _rewritten_ids), _written)

# pools_later maps a machine config's id to the pools that use it after the run.
pools_later := index.group({[config_id(cluster, pool), member(cluster, key)] |
	some cluster in later
	some key, pool in cluster.pools
})

config_id(cluster, pool) := concat("/", [cluster.namespace, pool.config])

# member is one of a cluster's pools, with what it takes to name it alone.
member(cluster, key) := object.union(cluster.pools[key], {"key": key, "cluster": cluster.ref, "stack": cluster.stack})

# describe reads "pool a of cluster b: 3 machines (worker)".
describe(pool) := $"{pool.name} of cluster {pool.cluster.name}: {pools.describe(pool.count, pool.roles)}"

_on_server := {id: _from_server(cluster) |
	some id, cluster in live.items("provisioning_clusters")
	cluster.spec.rkeConfig
}

_from_server(cluster) := {
	"ref": {"id": value.text(cluster, ["status", "clusterName"]), "name": cluster.metadata.name},
	"namespace": cluster.metadata.namespace,
	"stack": "",
	"credential": value.text(cluster, ["spec", "cloudCredentialSecretName"]),
	"s3_credential": value.text(cluster, ["spec", "rkeConfig", "etcd", "s3", "cloudCredentialName"]),
	"pools": pools.live_v2(cluster),
}

_in_state := index.unique({[change.id, _from_plan(change, "before")] |
	some change in changes.of("rancher2_cluster_v2")
	change.id != ""
	change.deposed == ""
	not _on_server[change.id]
})

_rewritten_ids := {change.id |
	some change in changes.of("rancher2_cluster_v2")
	change.action in {"update", "delete", "replace"}
}

_written := {$"{change.plan}/{change.address}": _from_plan(change, "after") | some change in changes.written("rancher2_cluster_v2")}

_from_plan(change, side) := {
	"ref": {"id": management_id(change), "name": value.text(values, "name")},
	"namespace": workspace(values),
	"stack": change.stack,
	"credential": value.text(values, "cloud_credential_secret_name"),
	"s3_credential": value.text(values, ["rke_config", 0, "etcd", 0, "s3_config", 0, "cloud_credential_name"]),
	"pools": change.pools[side],
} if {
	values := change[side]
}

# workspace is the Fleet workspace in the values of a rancher2_cluster_v2.
workspace(values) := value.first([value.text(values, "fleet_namespace"), "fleet-default"])
