# Says which change answers for which clusters and namespaces, so that each refused workload has one cause.
#
# A cause has its `change`, the edited `attribute`, the ids of its `clusters`, and the `steps` by which it tightens them.
# Its `namespace` is "" unless it is a label. Causes with the same `setting` are reported together.
package cattleguard.rules["admission-tightened"].causes

import data.cattleguard.lib.changes
import data.cattleguard.lib.cluster_admission
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.pod_security
import data.cattleguard.lib.posture
import data.cattleguard.rules["admission-tightened"].steps

# A template that gets stricter also answers for the clusters that move to it in the same run.
found contains {
	"change": change,
	"attribute": _only({_template_paths[kind] | some [kind, _] in own}),
	"setting": $"template {change.id}",
	"clusters": ids,
	"namespace": "",
	"steps": (own | {step | some id in ids; some step in cluster_steps(id)}),
} if {
	some change in input.selected
	own := template_steps(change)
	count(own) > 0
	ids := object.get(_users_later, change.id, set())
}

found contains {
	"change": change,
	"attribute": _only({path | some path in _cluster_paths; change.changed[path]}),
	"setting": cluster_admission.later(id).psa.source,
	"clusters": {id},
	"namespace": "",
	"steps": cluster_steps(id),
} if {
	some change in input.selected
	change.type in clusters.types
	id := clusters.management_id(change)
	not _is_on_tightened_template(id)
}

found contains {
	"change": change,
	"attribute": _only({path | some path in _label_paths; change.changed[path]}),
	"setting": $"namespace {change.after.name}",
	"clusters": {change.cluster},
	"namespace": change.after.name,
	"steps": label_steps(change),
} if {
	some change in input.selected
	change.type == "rancher2_namespace"
}

# With no attribute, a finding is about all the edits that its rule's triggers name.
_only(paths) := min(paths) if {
	count(paths) == 1
} else := ""

_template_paths := {
	"level": "defaults.enforce",
	"version": "defaults.enforce_version",
	"namespaces": "exemptions.namespaces",
	"usernames": "exemptions.usernames",
	"runtimeClasses": "exemptions.runtime_classes",
}

_cluster_paths := [
	"default_pod_security_admission_configuration_template_name",
	"cluster_template_revision_id",
	"rke_config.services.kube_api.admission_configuration",
	"rke_config.machine_global_config.profile",
	"rke_config.machine_selector_config.config.profile",
	"rke_config.machine_selector_config.config.kube-apiserver-arg",
]

_label_paths := [$"labels.{pod_security.level_label}", $"labels.{pod_security.version_label}"]

template_steps(change) := steps.of_settings(_anywhere(posture.template(change.id)), _anywhere(posture.from_resource(change.after))) if {
	change.type == posture.template_type
}

_anywhere(psa) := {"psa": psa, "disabled": false, "minor": posture.pinned_minor("latest")}

cluster_steps(id) := steps.of_settings(cluster_admission.now(id), cluster_admission.later(id))

label_steps(change) := steps.of_policy(pod_security.enforced_now(change.cluster, change.after.name), after) if {
	after := pod_security.enforced(change.cluster, change.after.name)
} else := set()

_users_later := index.group({[posture.template_name(cluster_admission.later(id).psa), id] | some id in _cluster_ids})

_cluster_ids := (object.keys(live.items("clusters")) | {cluster.ref.id | some cluster in clusters.now}) - _deleted_ids

_deleted_ids := {clusters.management_id(change) |
	some change in clusters.planned
	changes.destroys(change)
}

_is_on_tightened_template(id) if posture.template_name(cluster_admission.later(id).psa) in _tightened_templates

_tightened_templates := {change.id |
	some change in input.selected
	count(template_steps(change)) > 0
}
