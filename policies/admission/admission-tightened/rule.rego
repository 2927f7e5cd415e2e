# METADATA
# title: Stricter Pod Security will refuse pods that run today
# description: |
#   Pod Security judges a pod when it is created. So raising a level, moving its pinned version or dropping an exemption
#   applies without an error, and a workload breaks at its next restart. The rule names each workload that is admitted today
#   and will then be refused, with the checks that it fails.
#
#   | What is refused | Severity |
#   |-|-|
#   | Rancher's agents, the network plugin or storage | error |
#   | any other workload | warning |
#   | nothing | note |
#
#   The setting may be a template, a cluster's choice of template, the CIS profile, an RKE1 cluster's admission configuration or
#   revision, or a namespace's label. All the changes of a run count together.
#
#   A workload is judged by its pods, less those that have finished. A Deployment, StatefulSet, DaemonSet or CronJob that has no pod
#   now is judged by its template. Agents, network plugins and storage are told by their images and host paths, in any namespace.
# custom:
#   fix: Bring the workloads up to the standard first, or exempt or label their namespaces in the same change.
#   basis: |
#     The verdicts come from Kubernetes' own library. For a namespace's label, a real API server's dry run named the same pods.
#     That a template or a profile reaches a cluster's API server, and how exemptions work, rest on reading source.
#   limits: |
#     An imported or hosted cluster is taken to have no default level and no exemptions, and a cluster whose version cannot be read to
#     have the newest standard. An admission file on the nodes cannot be read, so its removal is not judged here.
#     Neither is an upgrade of Kubernetes, which moves `latest`. A cluster is taken to have picked up earlier edits to its template.
#     A workload is judged as it is now, even if the same run upgrades it. A template does not show what a webhook would add to its pods.
#   triggers:
#     - types: [rancher2_pod_security_admission_configuration_template]
#       actions: [update]
#       changed: [defaults.enforce, defaults.enforce_version, exemptions]
#       lookups: [pod_security, pod_security_labels, clusters, provisioning_clusters]
#       subject: admission_templates
#       later: true
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - default_pod_security_admission_configuration_template_name
#         - rke_config.machine_global_config.profile
#         - rke_config.machine_global_config.kube-apiserver-arg.disable-admission-plugins
#         - rke_config.machine_selector_config.config.profile
#         - rke_config.machine_selector_config.config.kube-apiserver-arg
#       lookups: [pod_security, pod_security_labels]
#       lookups_by_id: [admission_templates, provisioning_clusters]
#       later: true
#     - types: [rancher2_cluster]
#       actions: [update]
#       changed:
#         - default_pod_security_admission_configuration_template_name
#         - cluster_template_revision_id
#         - rke_config.services.kube_api.admission_configuration
#       has: [rke_config, cluster_template_revision_id]
#       lookups: [pod_security, pod_security_labels]
#       lookups_by_id: [admission_templates, clusters]
#       later: true
#     - types: [rancher2_cluster]
#       actions: [update]
#       changed: [cluster_template_revision_id]
#       lookups_by_id: [revisions]
#       later: true
#     - types: [rancher2_namespace]
#       actions: [update]
#       changed: [labels.pod-security.kubernetes.io/enforce, labels.pod-security.kubernetes.io/enforce-version]
#       lookups: [pod_security, clusters, provisioning_clusters]
#       lookups_by_id: [admission_templates]
#       later: true
package cattleguard.rules["admission-tightened"]

import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.result
import data.cattleguard.rules["admission-tightened"].causes
import data.cattleguard.rules["admission-tightened"].certainty
import data.cattleguard.rules["admission-tightened"].refused
import data.cattleguard.rules["admission-tightened"].wording

# Each change of a group says what the whole group does, so that a fleet's findings join into one.
findings contains result.finding(severity, "breaks", cause.change, {
	"attribute": cause.attribute,
	"summary": said.summary,
	"message": wording.message(said, wording.clusters_named(hit_clusters)),
	"together": wording.message(said, "{clusters}"),
	"evidence": said.evidence,
	"fix": said.fix,
	"clusters": {clusters.with_id(id) | some id in (hit_clusters | _unread_behind(severity, cause))},
	"size": refused.size(hits),
	"loses": refused.losses(hits),
}) if {
	some [_, severity], group in _hazards
	said := wording.of_hazard(group)
	some cause in group
	hits := refused.by(cause)
	hit_clusters := {hit.cluster | some hit in hits}
}

findings contains result.note(cause.change, {
	"attribute": cause.attribute,
	"summary": said.summary,
	"message": wording.message(said, wording.clusters_named(refused.checked(cause))),
	"together": wording.message(said, "{clusters}"),
	"clusters": {clusters.with_id(id) | some id in refused.checked(cause)},
}) if {
	some group in _harmless
	said := wording.of_all_clear(group)
	some cause in group
}

findings contains result.note(cause.change, {
	"attribute": cause.attribute,
	"summary": $"refuses no pod: no cluster uses {cause.setting}",
	"message": $"No pod will be refused, since no cluster takes its Pod Security settings from {cause.setting}.",
}) if {
	live.whole("clusters")
	live.whole("provisioning_clusters")
	some cause in causes.found
	count(cause.clusters) == 0
}

unverified contains result.advisory(change, "unreadable", reason) if {
	some [change, reason] in certainty.doubts
}

decided contains result.ref(change) if {
	some change in input.selected
	certainty.cannot_tighten(change)
}

_hazards := index.group({[[cause.setting, _severity(refused.by(cause))], cause] |
	some cause in causes.found
	count(refused.by(cause)) > 0
})

_severity(hits) := "error" if {
	some hit in hits
	hit.role != ""
} else := "warning"

# An error settles its change's advisory checks, so a cluster that was not read would otherwise be listed as undisturbed.
_unread_behind(severity, cause) := {id |
	severity == "error"
	some id in (cause.clusters - refused.checked(cause))
}

_harmless := index.group({[cause.setting, cause] |
	some cause in causes.found
	count(cause.steps) > 0
	count(refused.checked(cause)) > 0
	refused.is_all_clear(cause)
})
