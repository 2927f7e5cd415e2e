package cattleguard.rules["bucket-in-use_test"]

import data.cattleguard.lib.fixture

_bucket := {"address": "aws_s3_bucket.etcd", "action": "delete", "name": "snapshots", "service": "AWS"}

_made_anew := object.union(_bucket, {"action": "replace", "keeps_name": true})

_aws := "s3.eu-west-1.amazonaws.com"

_plan(bucket, changes, lookups) := object.union(fixture.plan(changes, lookups), {"infrastructure": [{"buckets": [bucket]}]})

_live(etcd) := {"provisioning_clusters": {"fleet-default/prod": {
	"metadata": {"name": "prod"},
	"status": {"clusterName": "c-1"},
	"spec": {"rkeConfig": {"etcd": etcd}},
}}}

_live_at(endpoint) := _live({"s3": {"bucket": "snapshots", "endpoint": endpoint}})

_to(bucket) := {"rke_config": [{"etcd": [{"s3_config": [{"bucket": bucket, "endpoint": _aws}]}]}]}

_state := object.union({"id": "fleet-default/prod", "cluster_v1_id": "c-1", "name": "prod"}, _to("snapshots"))

_keep := fixture.keep("rancher2_cluster_v2.prod", _state)

_move_to(bucket) := fixture.update("rancher2_cluster_v2.prod", _state, _to(bucket))

_new := fixture.create("rancher2_cluster_v2.new", object.union({"name": "new"}, _to("snapshots")))

cases["a cluster on the server sends its snapshots to the bucket"] := {
	"input": _plan(_bucket, [], _live_at(_aws)),
	"want": [["error", "Deletes bucket snapshots, where the etcd snapshots of cluster prod go"]],
}

cases["only the state shows the cluster, and the bucket's name is marked"] := {
	"input": _plan(object.union(_bucket, {"name_marked": true}), [_keep], {}),
	"want": [["error", "Deletes a bucket, where"]],
}

cases["the cluster refers to a bucket that is made anew"] := {
	"input": _plan(_made_anew, [_move_to("(unknown)")], {}),
	"want": [["error", "Replaces bucket snapshots"]],
}

cases["a new cluster is to use the bucket"] := {
	"input": _plan(_bucket, [_new], {}),
	"want": [["error", "although the run sends the etcd snapshots of cluster new to it"]],
}

cases["a new cluster is to use the bucket that is made anew"] := {"input": _plan(_made_anew, [_new], {}), "want": []}

cases["the snapshots move elsewhere"] := {"input": _plan(_bucket, [_move_to("other")], _live_at(_aws)), "want": []}

cases["the snapshots move to a bucket with no name yet"] := {"input": _plan(_bucket, [_move_to("(unknown)")], _live_at(_aws)), "want": []}

cases["the cluster is deleted too"] := {
	"input": _plan(_bucket, [fixture.delete("rancher2_cluster_v2.prod", _state)], _live_at(_aws)),
	"want": [],
}

cases["the cluster was moved in Rancher"] := {"input": _plan(_bucket, [_keep], _live({"s3": {"bucket": "other"}})), "want": []}

cases["the cluster takes no snapshots"] := {
	"input": _plan(_bucket, [], _live({"disableSnapshots": true, "s3": {"bucket": "snapshots", "endpoint": _aws}})),
	"want": [],
}

cases["the endpoint is another cloud's"] := {"input": _plan(_bucket, [], _live_at("https://fra1.digitaloceanspaces.com")), "want": []}

cases["the endpoint is a MinIO server's"] := {"input": _plan(_bucket, [], _live_at("minio.example.test:9000")), "want": []}

cases["AWS's provider is pointed at a MinIO server"] := {
	"input": _plan(object.union(_bucket, {"redirected": true}), [], _live_at("minio.example.test:9000")),
	"want": [["error"]],
}

cases["a MinIO bucket has the name of one at AWS"] := {
	"input": _plan(object.union(_bucket, {"service": ""}), [], _live_at(_aws)),
	"want": [],
}

cases["an older snapshot has no endpoint"] := {
	"input": _plan(_bucket, [], _live_at("")),
	"want": [["warning", "It may be another bucket of that name"]],
}

cases["the state has the endpoint that an older snapshot lacks"] := {"input": _plan(_bucket, [_keep], _live_at("")), "want": [["error"]]}

_rke1_backup := {"s3BackupConfig": {"bucketName": "snapshots", "endpoint": _aws}}

cases["an RKE1 cluster on the server uses the bucket"] := {
	"input": _plan(_bucket, [], {"clusters": {"c-2": {
		"name": "old",
		"rancherKubernetesEngineConfig": {"services": {"etcd": {"backupConfig": _rke1_backup}}},
	}}}),
	"want": [["error", "cluster old"]],
}

_rke1_etcd := {"backup_config": [{"enabled": true, "s3_backup_config": [{"bucket_name": "snapshots", "endpoint": _aws}]}]}

_rke1_state := {"id": "c-2", "name": "old", "rke_config": [{"services": [{"etcd": [_rke1_etcd]}]}]}

cases["an RKE1 cluster in the state uses the bucket"] := {
	"input": _plan(_bucket, [fixture.keep("rancher2_cluster.old", _rke1_state)], {}),
	"want": [["error", "cluster old"]],
}
