# Knows the buckets that other providers destroy, and where clusters send their etcd snapshots.
#
# A bucket stands in for a change in `result`. It has its `action` and `name`, and:
#
#   name_marked   true if no report may show the name
#   service       such as "AWS", or "" if its provider works with any S3 server
#   redirected    true if its provider is given endpoints of its own
#   keeps_name    true if a new, empty bucket takes its name
package cattleguard.lib.backups

import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.value

buckets := input.infrastructure.buckets

# targets_in gives the clusters that the run leaves with a bucket of that name, each with its `endpoint`.
# One is `in_use` if its snapshots go there already. A cluster that only starts to use a bucket which is made anew loses nothing.
targets_in(bucket) := {{"cluster": target.cluster, "endpoint": target.endpoint, "in_use": in_use} |
	some target in (object.get(_later_by_bucket, bucket.name, set()) | _following(bucket))
	in_use := object.get(_now, [target.cluster.id, "bucket"], "") == bucket.name
	_is_harmed(bucket, in_use)
}

_is_harmed(_, true)

_is_harmed(bucket, false) if not bucket.keeps_name

# A cluster that refers to a bucket which is replaced has no name for it until apply.
_following(bucket) := {now |
	bucket.keeps_name
	some target in _later_by_bucket["(unknown)"]
	now := _now[target.cluster.id]
	now.bucket == bucket.name
}

_later_by_bucket := index.group({[target.bucket, target] | some target in _later})

_later contains target if some target in object.remove(_now, _rewritten_ids)

_later contains _planned(change, "after") if {
	some change in clusters.planned
	change.action in {"create", "update", "replace"}
}

_rewritten_ids := {clusters.management_id(change) |
	some change in clusters.planned
	change.action in {"update", "delete", "replace"}
}

# The server's word counts over a state's, but an older snapshot has no endpoints, and nothing of RKE1's backups.
_now := object.union(_in_state, {key: _with_endpoint(target) | some key, target in _on_server})

_with_endpoint(target) := _in_state[target.cluster.id] if {
	target.endpoint == ""
	_in_state[target.cluster.id].bucket == target.bucket
} else := target

_in_state := index.unique({[target.cluster.id, target] |
	some change in clusters.planned
	change.id != ""
	target := _planned(change, "before")
})

_on_server := index.unique({[target.cluster.id, target] | some target in (_provisioned | _rke1)})

_provisioned contains _target(cluster, _s3_of(etcd, ["s3"]), "bucket") if {
	some item in live.items("provisioning_clusters")
	item.spec.rkeConfig
	cluster := {"id": value.text(item, ["status", "clusterName"]), "name": item.metadata.name}
	etcd := value.fields(item, ["spec", "rkeConfig", "etcd"])
}

_rke1 contains _target({"id": id, "name": item.name}, _s3_of(backup, ["s3BackupConfig"]), "bucketName") if {
	some id, item in live.items("clusters")
	backup := item.rancherKubernetesEngineConfig.services.etcd.backupConfig
}

_planned(change, side) := _target(clusters.of_change(change), _s3_of(etcd, ["s3_config", 0]), "bucket") if {
	change.type == "rancher2_cluster_v2"
	etcd := value.fields(change[side], ["rke_config", 0, "etcd", 0])
} else := _target(clusters.of_change(change), _s3_of(backup, ["s3_backup_config", 0]), "bucket_name") if {
	backup := change[side].rke_config[0].services[0].etcd[0].backup_config[0]
}

_s3_of(settings, path) := {} if {
	_takes_no_snapshots(settings)
} else := value.fields(settings, path)

_takes_no_snapshots(settings) if settings.disableSnapshots == true

_takes_no_snapshots(settings) if settings.disable_snapshots == true

_takes_no_snapshots(settings) if settings.enabled == false

_target(cluster, s3, bucket_field) := {
	"cluster": cluster,
	"bucket": value.text(s3, bucket_field),
	"endpoint": replace(value.text(s3, "endpoint"), "(unknown)", ""),
}
