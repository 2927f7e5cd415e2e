# METADATA
# title: The bucket that holds a cluster's etcd snapshots is deleted
# description: |
#   Another provider deletes or replaces a bucket, such as an `aws_s3_bucket`, and a cluster's etcd snapshots go to a
#   bucket of that name. Rancher cannot prevent that. The cluster keeps running, and the loss shows only when someone
#   needs a restore.
#
#   The cluster may be in any stack of the run, or only on the server. The rule is quiet if the run deletes the cluster
#   or sends its snapshots elsewhere, and if the cluster's endpoint is another service's. If the endpoint does not show
#   which service holds the bucket, the finding is a warning.
# custom:
#   fix: Send the snapshots to another bucket in one apply, and copy those that you need. Delete this bucket in the next.
#   basis: |
#     Where Rancher sends snapshots rests on reading its source. The attributes of buckets are model-written,
#     and only some were checked against the providers' manuals. No such provider was run.
#   limits: |
#     A bucket that no cluster is found to use stays not judged, since it may hold anything. A bucket that is named only in a cloud
#     credential, or in `machine_global_config`, is not found. Regions are not compared. Without `force_destroy`, most providers
#     refuse to delete a bucket that is not empty, and the apply then fails instead.
#   triggers:
#     - {others: buckets, lookups: [provisioning_clusters, clusters], advisory: true}
package cattleguard.rules["bucket-in-use"]

import data.cattleguard.lib.backups
import data.cattleguard.lib.result
import data.cattleguard.lib.text

findings contains result.finding(severity, effect, bucket, {
	"summary": summary,
	"message": $"{_verb[bucket.action]} {_title(bucket)}, {consequence}",
	"evidence": text.lines({_doubt(target) | some target in (targets - certain)}),
	"clusters": hit,
	"size": count(hit),
	"loses": {cluster.id | some cluster in hit},
}) if {
	some bucket in backups.buckets
	targets := {target |
		some target in backups.targets_in(bucket)
		not _is_at_another_service(bucket, target)
	}
	certain := {target |
		some target in targets
		_is_at_same_service(bucket, target)
	}
	hit := {target.cluster | some target in targets}
	count(hit) > 0
	severity := _severity(certain)
	[effect, summary, consequence] := _outcome(targets, text.named("cluster", {cluster.name | some cluster in hit}))
}

_verb := {"delete": "Deletes", "replace": "Replaces"}

_title(bucket) := "a bucket" if {
	bucket.name_marked
} else := $"bucket {bucket.name}"

_severity(certain) := "error" if {
	count(certain) > 0
} else := "warning"

_outcome(targets, users) := ["destroys", "loses the bucket of its etcd snapshots", consequence] if {
	true in {target.in_use | some target in targets}
	consequence := $"where the etcd snapshots of {users} go. Those in it are lost, and new ones cannot be stored while it is missing."
} else := ["breaks", "sends etcd snapshots to a bucket that is deleted", $"although the run sends the etcd snapshots of {users} to it."]

_doubt(target) := $"It may be another bucket of that name: the endpoint of cluster {target.cluster.name} does not show the service"

_is_at_same_service(bucket, target) if {
	bucket.service != ""
	bucket.service == _service_of(target.endpoint)
}

_is_at_same_service(bucket, target) if {
	_works_with_any_server(bucket)
	_service_of(target.endpoint) in {"general", "unrecognised"}
}

_works_with_any_server(bucket) if bucket.service == ""

_works_with_any_server(bucket) if bucket.redirected

_is_at_another_service(bucket, target) if {
	not bucket.redirected
	not _is_at_same_service(bucket, target)
	not _service_of(target.endpoint) in {"not given", "unrecognised"}
}

_service_of(endpoint) := "not given" if {
	endpoint == ""
} else := service if {
	host := lower(regex.replace(endpoint, `^\w+://|[:/].*$`, ""))
	service := max({name |
		some domain, name in _services
		endswith($".{host}", $".{domain}")
	})
} else := "general" if {
	# These are reached with the providers that work with any S3 server.
	regex.match(`(?i)minio|ceph|rgw|garage|seaweed|your-objectstorage|ovh`, endpoint)
} else := "unrecognised"

# The names are those of the table of buckets, in internal/plan/infrastructure_types.go.
_services := {
	"aliyuncs.com": "Alibaba Cloud",
	"amazonaws.com": "AWS",
	"amazonaws.com.cn": "AWS",
	"backblazeb2.com": "Backblaze",
	"cloudflarestorage.com": "Cloudflare",
	"digitaloceanspaces.com": "DigitalOcean",
	"googleapis.com": "Google",
	"linodeobjects.com": "Linode",
	"oraclecloud.com": "Oracle",
	"scw.cloud": "Scaleway",
	"wasabisys.com": "Wasabi",
}
