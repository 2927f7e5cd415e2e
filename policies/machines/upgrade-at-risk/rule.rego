# METADATA
# title: A cluster is upgraded while it is not ready, or has no recent etcd snapshot
# description: |
#   An upgrade restarts every node, and Kubernetes cannot go back without a snapshot. On a cluster that
#   is not ready, it may stop halfway. A cluster is ready if Rancher shows it as active, its agent is
#   connected, and its Ready condition holds. A snapshot counts as recent for a day; Rancher's default takes
#   one every five hours. A cluster with no nodes has nothing to lose. All the clusters of a run
#   share one finding.
# custom:
#   fix: Bring each cluster to ready, and take a snapshot with etcd_snapshot_create, in an apply before the upgrade.
#   basis: Rests on reading Rancher's source.
#   limits: Only the snapshots of RKE2 and K3s clusters that Rancher made are known to it.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [kubernetes_version]
#       reads: []
#       subject: provisioning_clusters
#       lookups: [etcd_snapshots, clusters]
#       later: true
#     - types: [rancher2_cluster]
#       actions: [update]
#       changed: [rke2_config.version, k3s_config.version, rke_config.kubernetes_version]
#       reads: []
#       lookups: [clusters]
#       later: true
package cattleguard.rules["upgrade-at-risk"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.live
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.warning("restarts", change, {
	"attribute": "kubernetes_version",
	"summary": $"upgrades while it {found}",
	"message": $"Upgrades cluster {changes.name(change)} while that is risky.",
	"together": "Upgrades {clusters} while that is risky.",
	"evidence": [$"{changes.name(change)} {found}"],
	"fix": _fix,
	"size": 1,
	"loses": [risks, value.text(change.after, "kubernetes_version")],
}) if {
	some [change, risks] in _at_risk
	found := text.join({words | some words in object.filter(_risks, risks)})
}

_at_risk contains [change, risks] if {
	some change in input.selected
	some attribute, _ in clusters.version_paths
	change.changed[attribute]
	live.items("clusters")[clusters.management_id(change)].nodeCount > 0
	risks := {risk |
		some risk, _ in _risks
		_has(change, risk)
	}
	count(risks) > 0
}

# The clusters share one finding, so its fix has the steps that any of them needs.
_fix := concat(" ", {step |
	some [_, risks] in _at_risk
	some step in object.filter(_steps, risks)
})

_steps := {
	"ready": "Bring each cluster to ready before the upgrade.",
	"snapshot": "Take a snapshot with etcd_snapshot_create, in an apply before the upgrade.",
}

_risks := {"ready": "is not ready", "snapshot": "has no etcd snapshot from the last day"}

# A provisioning cluster's own status.ready stays true once the cluster has come up, so it says nothing of its health.
_has(change, "ready") if _is_unready(live.items("clusters")[clusters.management_id(change)])

_has(change, "snapshot") if {
	live.items("provisioning_clusters")[change.id].spec.rkeConfig
	live.whole("etcd_snapshots")
	not change.id in _recently_saved
}

_is_unready(cluster) if cluster.state != "active"

_is_unready(cluster) if cluster.connected == false

_is_unready(cluster) if {
	some condition in cluster.conditions
	condition.type == "Ready"
	condition.status != "True"
}

_recently_saved := {concat("/", [snapshot.metadata.namespace, snapshot.spec.clusterName]) |
	some snapshot in live.items("etcd_snapshots")
	not snapshot.snapshotFile.status == "failed"
	time.parse_rfc3339_ns(snapshot.snapshotFile.createdAt) > time.add_date(time.now_ns(), 0, 0, -1)
}
