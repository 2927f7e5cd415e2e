# The users of cloud credentials.
package cattleguard.lib.usage

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.version

_now("credential") := index.group(_guarded_credentials)

_guarded_credentials contains [cluster.credential, _cluster_user(id, cluster.ref)] if some id, cluster in clusters.now

_guarded_credentials contains [template.cloudCredentialId, _user("node template", id, template.name)] if {
	some id, template in live.items("node_templates")
}

_guarded_credentials contains [pool.credential, _part_of(id, cluster, key, pool.name)] if {
	version.parts(input.server.version) >= [2, 14]
	some id, cluster in clusters.now
	some key, pool in cluster.pools
}

_later("credential") := index.group(_needed_credentials)

_needed_credentials contains [cluster.credential, _planned_by(cluster, _cluster_user(cluster.ref.id, cluster.ref))] if {
	some cluster in clusters.later
}

_needed_credentials contains [pool.credential, _planned_by(cluster, _part_of(cluster.ref.id, cluster, key, pool.name))] if {
	some cluster in clusters.later
	some key, pool in cluster.pools
}

_needed_credentials contains [cluster.s3_credential, _planned_by(cluster, backup)] if {
	some cluster in clusters.later
	backup := _part_of(cluster.ref.id, cluster, "/etcd", "the etcd S3 backup")
}

_needed_credentials contains [credential, _hosted_user({"id": id, "name": cluster.name})] if {
	some id, cluster in live.items("clusters")
	not id in _rewritten_clusters
	some config, field in {
		"eksConfig": "amazonCredentialSecret",
		"aksConfig": "azureCredentialSecret",
		"gkeConfig": "googleCredentialSecret",
	}
	credential := cluster[config][field]
}

_needed_credentials contains [credential, _planned_by(change, _hosted_user(clusters.of_change(change)))] if {
	some change in changes.of("rancher2_cluster")
	some config, field in {
		"eks_config_v2": "cloud_credential_id",
		"aks_config_v2": "cloud_credential_id",
		"gke_config_v2": "google_credential_secret",
	}
	credential := change.after[config][0][field]
}

_rewritten_clusters := {change.id |
	some change in changes.of("rancher2_cluster")
	change.action in {"update", "delete", "replace"}
}

_part_of(id, cluster, key, part) := object.union(
	_cluster_user(id, cluster.ref),
	{"part": key, "label": $"{part} of cluster {cluster.ref.name}"},
)

_hosted_user(cluster) := object.union(_cluster_user(cluster.id, cluster), {"label": $"hosted cluster {cluster.name}"})

_planned_by(source, user) := object.union(user, {"stack": source.stack})
