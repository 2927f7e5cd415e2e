# METADATA
# title: A safeguard is switched off
# description: |
#   The plan shows a small edit, and nothing fails until the day that the safeguard is needed.
#
#   | On | What goes |
#   |-|-|
#   | RKE2 and K3s | etcd snapshots, their S3 copies, or more than half of their retention on the nodes or in S3 |
#   | RKE2 and K3s | the place of the S3 copies: another bucket, folder, endpoint or region |
#   | RKE2 and K3s | more than half of the snapshots that are taken, if more than 12 hours then pass between two |
#   | RKE2 and K3s | draining, before restarts or before a machine is deleted |
#   | RKE2 and K3s | a drain's safety checks, through `force`, `disable_eviction`, or `ignore_daemon_sets = false` |
#   | RKE2 and K3s | rolling restarts or rebuilds, by a limit that takes a whole tier or pool, or etcd's quorum |
#   | RKE2 and K3s | stable etcd machines, because their machine config now asks for spot instances |
#   | imported clusters, RKE1 node pools | draining |
#   | a storage class that is replaced | `Retain`, or the parameter `encrypted`, for later volumes |
#   | RKE2 | an ingress controller that `ingress-controller` no longer lists |
#   | RKE2 and K3s | the CIS profile; a bundled chart, such as the ingress controller; rolling restarts, by a concurrency of `0` or `100%` |
#   | any cluster | project network isolation; the authorized endpoint |
#   | EKS, AKS and GKE | control plane logs, or monitoring |
#   | a project | its quota on a resource, and with it every namespace's |
#
#   All are warnings but disabling CoreDNS, which is an error. An `etcd` block without `s3_config` drops an S3 target
#   that was set in Rancher. An imported EKS cluster without `logging_types` loses its logs.
# custom:
#   fix: Restore the setting, or waive this finding if it is meant to go.
#   basis: |
#     What Rancher stores for RKE2 clusters and projects is recorded on a real server. What the nodes and the
#     hosted clusters' operators then do rests on reading source.
#   limits: From RKE2 1.36 on, the plan does not show which ingress controller a cluster without `ingress-controller` has.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - enable_network_policy
#         - local_auth_endpoint.enabled
#         - rke_config.etcd.disable_snapshots
#         - rke_config.etcd.snapshot_retention
#         - rke_config.etcd.s3_config.bucket
#         - rke_config.etcd.s3_config.retention
#         - rke_config.upgrade_strategy.control_plane_concurrency
#         - rke_config.upgrade_strategy.worker_concurrency
#         - rke_config.machine_global_config.disable
#         - rke_config.machine_global_config.profile
#         - rke_config.machine_selector_config.config.disable
#         - rke_config.machine_selector_config.config.profile
#       later: true
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - rke_config.etcd.snapshot_schedule_cron
#         - rke_config.etcd.s3_config.endpoint
#         - rke_config.etcd.s3_config.folder
#         - rke_config.etcd.s3_config.region
#         - rke_config.machine_pools.drain_before_delete
#         - rke_config.machine_pools.rolling_update.max_unavailable
#         - rke_config.upgrade_strategy.control_plane_drain_options.disable_eviction
#         - rke_config.upgrade_strategy.control_plane_drain_options.enabled
#         - rke_config.upgrade_strategy.control_plane_drain_options.force
#         - rke_config.upgrade_strategy.control_plane_drain_options.ignore_daemon_sets
#         - rke_config.upgrade_strategy.worker_drain_options.disable_eviction
#         - rke_config.upgrade_strategy.worker_drain_options.enabled
#         - rke_config.upgrade_strategy.worker_drain_options.force
#         - rke_config.upgrade_strategy.worker_drain_options.ignore_daemon_sets
#       later: true
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.machine_global_config.ingress-controller, rke_config.machine_selector_config.config.ingress-controller]
#       lookups: [releases]
#       later: true
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.machine_selector_config, rke_config.machine_pools.name]
#       reads: []
#     - types: [rancher2_cluster]
#       actions: [update]
#       changed:
#         - enable_network_policy
#         - cluster_auth_endpoint.enabled
#         - eks_config_v2.logging_types
#         - aks_config_v2.monitoring
#         - gke_config_v2.logging_service
#         - gke_config_v2.monitoring_service
#         - k3s_config.upgrade_strategy.drain_server_nodes
#         - k3s_config.upgrade_strategy.drain_worker_nodes
#         - rke2_config.upgrade_strategy.drain_server_nodes
#         - rke2_config.upgrade_strategy.drain_worker_nodes
#       later: true
#     - {types: [rancher2_node_pool], actions: [update], changed: [drain_before_delete], later: true}
#     - types: [rancher2_machine_config_v2]
#       actions: [update]
#       changed: [amazonec2_config.request_spot_instance]
#       lookups: [provisioning_clusters]
#       later: true
#     - {types: [rancher2_storage_class_v2], actions: [replace], changed: [reclaim_policy, parameters], reads: []}
#     - {types: [rancher2_project], actions: [update], changed: [resource_quota.project_limit], reads: []}
package cattleguard.rules["safeguard-removed"]

import data.cattleguard.lib.adoption
import data.cattleguard.lib.changes
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.rules["safeguard-removed"].ingress
import data.cattleguard.rules["safeguard-removed"].safeguards

findings contains result.finding(min({loss.severity | some loss in lost}), "weakens", change, {
	"attribute": min({loss.attribute | some loss in lost}),
	"summary": $"{_whose(change)}loses {summaries.list(_briefs(lost))}",
	"cause": summaries.cause(_briefs(lost)),
	"message": $"{_title(change)} loses {concat("; and ", sort({loss.text | some loss in lost}))}.{_outside(change, lost)}",
	"fix": _fix(change, lost),
	"size": _size(change),
	"loses": {loss.key | some loss in lost},
}) if {
	some change in input.selected
	some lost in safeguards.lost(change)
	count(lost) > 0
}

unverified contains result.advisory(change, "unreadable", reason) if {
	some change in input.selected
	ingress.is_in_doubt(change)
	reason := "without ingress-controller, the plan does not show which ingress controller this release of RKE2 runs"
}

# The release's lists can only clear a finding.
decided contains result.ref(change) if {
	some change in input.selected
	not _may_put_etcd_on_spot(change)
}

_may_put_etcd_on_spot(change) if change.after.amazonec2_config[0].request_spot_instance == true

_nouns := {
	"rancher2_machine_config_v2": "Machine config",
	"rancher2_node_pool": "Node pool",
	"rancher2_project": "Project",
	"rancher2_storage_class_v2": "Storage class",
}

_title(change) := $"{object.get(_nouns, change.type, "Cluster")} {changes.name(change)}"

_whose(change) := $"{changes.in_brief(change)} " if {
	change.type in {"rancher2_project", "rancher2_storage_class_v2"}
} else := ""

# Errors come first.
_briefs(lost) := [brief | some [_, brief] in {[loss.severity, loss.brief] | some loss in lost}]

_size(change) := 1 if {
	_nouns[change.type]
} else := result.whole_cluster

_outside(change, lost) := " That was set outside Terraform." if {
	some loss in lost
	change.drifted[loss.attribute]
} else := ""

_fix(change, lost) := $"Keep it, by stating it in the configuration:\n\n{concat("\n", blocks)}" if {
	blocks := {_keeping(change, loss.attribute) | some loss in lost}
	count(blocks) > 0
} else := min({loss.fix | some loss in lost}) if {
	some loss in lost
	loss.fix
} else := "Restore the setting, or waive this finding if it is meant to go."

_keeping(change, "rke_config.etcd.s3_config") := adoption.block("s3_config", change.before.rke_config[0].etcd[0].s3_config[0])

_keeping(change, "local_auth_endpoint.enabled") := adoption.block("local_auth_endpoint", change.before.local_auth_endpoint[0])

_keeping(change, "eks_config_v2.logging_types") := adoption.line("logging_types", change.before.eks_config_v2[0].logging_types)
