# The RKE2 and K3s clusters, in this state or not: as they are now, and as the apply leaves them.
package cattleguard.lib.fleet

import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.value

_seen[id] := {
	"name": cluster.metadata.name,
	"namespace": cluster.metadata.namespace,
	"credential": value.text(cluster, ["spec", "cloudCredentialSecretName"]),
	"s3_credential": value.text(cluster, ["spec", "rkeConfig", "etcd", "s3", "cloudCredentialName"]),
	"pools": pools.live_v2(cluster),
} if {
	some id, cluster in live.items("provisioning_clusters")
	cluster.spec.rkeConfig
}

_planned(values) := {
	"name": value.text(values, "name"),
	"namespace": value.first([value.text(values, "fleet_namespace"), "fleet-default"]),
	"credential": value.text(values, "cloud_credential_secret_name"),
	"s3_credential": value.text(values, ["rke_config", 0, "etcd", 0, "s3_config", 0, "cloud_credential_name"]),
	"pools": pools.v2(values),
}

_changes := changes.of("rancher2_cluster_v2")

_in_state[change.id] := _planned(change.before) if {
	some change in _changes
	change.id != ""
	change.deposed == ""
}

# now holds the clusters by id. The server's word counts over the state's.
now := object.union(object.remove(_in_state, object.keys(_seen)), _seen)

# later holds them by id, or by address where the apply writes them.
later := object.union(
	object.remove(now, {change.id | some change in _changes; change.action in {"update", "delete", "replace"}}),
	{change.address: _planned(change.after) | some change in changes.written("rancher2_cluster_v2")},
)

# pools_later lists the pools that use a machine config after the apply, by its id.
pools_later[concat("/", [cluster.namespace, pool.config])] contains object.union(pool, {"cluster": cluster.name}) if {
	some cluster in later
	some pool in cluster.pools
}

# describe reads "pool a of cluster b: 3 machines (worker)".
describe(pool) := $"{pool.name} of cluster {pool.cluster}: {pools.describe(pool.count, pool.roles)}"
