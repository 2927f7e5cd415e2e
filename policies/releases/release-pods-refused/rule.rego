# METADATA
# title: Pod Security will refuse a chart's or a manifest's pods
# description: |
#   The API server accepts a workload whose pods its namespace does not allow, and then refuses each pod. A deployment
#   stays on its old pods, a stateful set or a daemon set loses them one by one, and Helm waits until it times out.
#
#   The level is the one in the namespace's labels or, without those, the default of the cluster's admission template.
#   Changes that this run makes to either count.
#
#   It is only a warning where the installed pods fail the same checks and the change restarts them, since something may let those in.
# custom:
#   fix: Set the chart's security context to what the level asks for, or give the namespace a lower level.
#   basis: A real API server warned of the same checks when Helm upgraded the release.
#   limits: |
#     A mutating webhook can make a pod fit. An exemption by user or by runtime class is not followed.
#     An imported or hosted cluster does not tell Rancher its default level, so only its namespaces' labels count.
#   supersedes: [release-reaches-nodes]
#   triggers:
#     - types: [rancher2_app_v2]
#       actions: [create, update, replace]
#       lookups: [clusters, provisioning_clusters, admission_templates, pod_security_labels]
#       advisory: true
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.additional_manifest]
#       reads: []
#       lookups: [clusters, provisioning_clusters, admission_templates, pod_security_labels]
#       advisory: true
package cattleguard.rules["release-pods-refused"]

import data.cattleguard.lib.cluster_admission
import data.cattleguard.lib.live
import data.cattleguard.lib.pod_security
import data.cattleguard.lib.releases
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains releases.finding("error", "breaks", [change, release], harms) if {
	some [change, release] in releases.selected
	harms := {_refusal(release, item) | some item in _with_new_violations(release)}
}

findings contains releases.finding("warning", "breaks", [change, release], harms) if {
	some [change, release] in releases.selected
	harms := {_last_restart(release, item) |
		some item in _restarted_with_violations(release)
		not _refusal(release, item)
	}
}

decided contains result.ref(change) if {
	some change in input.selected
	count([item |
		some release in change.releases
		some item in array.concat(_with_new_violations(release), _restarted_with_violations(release))
	]) == 0
}

# A pod that fails no more checks than it did is worth a look, but not a line for a token that may not read the levels.
decided contains result.ref(change) if {
	some change in input.selected
	not _brings_violations(change)
	some list in _lists_for(change)
	list.status == "forbidden"
}

unverified contains result.unverified(change, list.status, list.reason) if {
	some change in input.selected
	_brings_violations(change)
	some list in _lists_for(change)
	list.status in {"bad-response", "server-error", "timeout", "unauthorized", "unreachable"}
}

_lists_for(change) := object.filter(input.live, {"clusters", "provisioning_clusters", "admission_templates"} | {labels |
	some release in change.releases
	labels := $"pod_security_labels/{release.cluster}"
})

_brings_violations(change) if {
	some release in change.releases
	count(_with_new_violations(release)) > 0
}

_with_new_violations(release) := [item |
	release.source != "bundled"
	some item in release.objects
	count(releases.listed(item, "after", "violations") - releases.listed(item, "before", "violations")) > 0
]

_restarted_with_violations(release) := [item |
	release.source != "bundled"
	some item in releases.with_action(release, {"restart"}, releases.controllers)
	count(releases.listed(item, "before", "violations")) > 0
]

_fix := "Set the chart's security context to what the level asks for, or give the namespace a lower level."

_refusal(release, item) := releases.harm(
	$"gives {item.name} pods that Pod Security refuses",
	$"gives {releases.label(release, item)} pods that the level {policy.level} of namespace {item.namespace} refuses: {text.join(names)}",
	[item.kind, item.namespace, item.name, checks],
	_fix,
) if {
	policy := _policy(release, item.namespace)
	failed_before := pod_security.failed_checks(releases.listed(item, "before", "violations"), policy)
	checks := pod_security.failed_checks(item.after.violations, policy) - failed_before
	count(checks) > 0
	names := {pod_security.describe(check) | some check in checks}
}

# Pods outlast a raised level until something restarts them.
_last_restart(release, item) := releases.harm(
	$"restarts {item.name}, whose pods Pod Security no longer admits",
	$"restarts {releases.label(release, item)}, whose pods the level {policy.level} of namespace {item.namespace} refuses already: {names}",
	["restarted", item.kind, item.namespace, item.name, checks],
	_fix,
) if {
	policy := _policy(release, item.namespace)
	failed_today := pod_security.failed_checks(item.before.violations, pod_security.enforced_now(release.cluster, item.namespace))
	checks := pod_security.failed_checks(item.after.violations, policy) & failed_today
	count(checks) > 0
	names := text.join({pod_security.describe(check) | some check in checks})
}

# A release can label its own namespace.
_policy(release, namespace) := pod_security.policy_in(cluster_admission.later(release.cluster), namespace, labels) if {
	[level] := [item.after.enforces |
		some item in releases.written(release, {"Namespace"})
		item.name == namespace
	]
	labels := {pod_security.level_label: level}
} else := pod_security.enforced(release.cluster, namespace) if {
	_has_known_labels(release.cluster, namespace)
}

# A namespace whose labels were not read may well have a lower level than its cluster.
_has_known_labels(cluster, namespace) if live.inside("pod_security_labels", cluster)[namespace]

_has_known_labels(cluster, namespace) if {
	live.whole($"pod_security_labels/{cluster}")
	not value.has_opaque_part(namespace)
}
