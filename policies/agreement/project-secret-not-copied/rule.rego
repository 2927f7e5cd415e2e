# METADATA
# title: A project's secret does not reach the project's namespaces
# description: |
#   From Rancher 2.12, a secret is copied into a project's namespaces only if it has the label
#   `management.cattle.io/project-scoped-secret`, whose value is the project's id without the cluster's.
#   The provider does not set that label.
#
#   A `rancher2_secret`, `rancher2_registry` or `rancher2_certificate` with no `namespace_id` is therefore in no namespace
#   when the apply ends. Rancher adds the label by itself, but only when one of the project's namespaces next changes.
#   So the rule is quiet if the same plan creates a namespace in the project.
#
#   A `rancher2_secret_v2` never gets the label from Rancher. It must also be in the project's own namespace of
#   the cluster `local`, which is named `CLUSTER-PROJECT`, or `PROJECT` for an older project.
# custom:
#   fix: Add the label, with the project's id as its value.
#   basis: A missing label and its fix are recorded on a real server. The other faults rest on reading Rancher's source.
#   limits: |
#     Taking the label out of the configuration changes nothing, since the provider never removes a label of Rancher's.
#     Offline, Rancher's version is taken from the provider's.
#   triggers:
#     - {types: [rancher2_secret*, rancher2_registry, rancher2_certificate], actions: [create, replace], evidence: [projects]}
#     - types: [rancher2_secret*, rancher2_registry, rancher2_certificate]
#       actions: [update]
#       changed: [labels.management.cattle.io/project-scoped-secret]
#       reads: []
#       evidence: [projects]
package cattleguard.rules["project-secret-not-copied"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.warning("ignored", change, {
	"attribute": $"labels.{_label}",
	"summary": $"{_noun(change)} reaches no namespace of its project",
	"message": concat(" ", [
		$"Rancher will not copy {_noun(change)} into the namespaces of project {_project_name(change.after.project_id)}",
		$"until one of them changes: {_label_fault(change, project)}.",
	]),
	"fix": _label_fix(project),
	"cause": _label_fault(change, project),
	"loses": [project, _label_of(change)],
}) if {
	some change in _since_labels_count
	refusal.is_new(change)
	value.text(change.after, "namespace_id") == ""
	[_, project] := split(value.text(change.after, "project_id"), ":")
	_label_of(change) != project
	not [change.plan, change.after.project_id] in _projects_getting_namespaces
}

findings contains result.warning("breaks", change, {
	"attribute": $"labels.{_label}",
	"summary": $"the project's namespaces lose {_noun(change)}",
	"message": $"Rancher will delete the copies of {_noun(change)} from the namespaces of project {project}: {_label_fault(change, project)}.",
	"fix": $"Keep the label's value at {text.quote(project)}.",
	"loses": [project, _label_of(change)],
}) if {
	some change in _since_labels_count
	change.action == "update"
	project := _home_project(change)
	change.before.labels[_label] == project
	_label_of(change) != project
}

findings contains result.warning("ignored", change, {
	"attribute": $"labels.{_label}",
	"summary": $"{_noun(change)} reaches no namespace of its project",
	"message": $"Rancher will not copy {_noun(change)} into the namespaces of project {project}: {_label_fault(change, project)}.",
	"fix": _label_fix(project),
	"loses": [project, _label_of(change)],
}) if {
	some change in _since_labels_count
	change.type == "rancher2_secret_v2"
	refusal.is_new(change)
	project := _home_project(change)
	_label_of(change) != project
}

findings contains result.warning("ignored", change, {
	"attribute": $"labels.{_label}",
	"summary": $"{_noun(change)} is not where its project's secrets go",
	"message": $"Rancher will not copy {_noun(change)} into the namespaces of project {project}: it is not in the project's own namespace.",
	"fix": $`Set cluster_id = "local", and namespace to the project's own: {_backing_namespace(project)}.`,
	"loses": [project, change.after.namespace],
}) if {
	some change in _since_labels_count
	change.type == "rancher2_secret_v2"
	project := _label_of(change)
	project != ""
	refusal.is_given(change.after.namespace)
	refusal.is_given(change.after.cluster_id)
	not _home_project(change)
	not _may_be_home_of(change, project)
}

_label := "management.cattle.io/project-scoped-secret"

_since_labels_count := [change |
	some change in input.selected
	refusal.since(change, [2, 12])
]

# It is "" for no label, and undefined where the plan hides it. The provider computes the labels of a block that sets none.
_label_of(change) := found if {
	is_object(change.after.labels)
	found := value.text(change.after.labels, _label)
	not value.opaque(found)
}

_label_of(change) := "" if {
	not is_object(object.get(change.after, "labels", null))
	not "labels" in object.keys(value.fields(change, "config"))
}

_label_fault(change, _) := $"it lacks the label {_label}" if _label_of(change) == ""

_label_fault(change, project) := $"its label {_label} is not {project}" if _label_of(change) != ""

_label_fix(project) := $"Give it the label:\n\nlabels = \{ {text.hcl(_label)} = {text.hcl(project)} }"

_noun(change) := $"{trim_suffix(trim_prefix(change.type, "rancher2_"), "_v2")} {change.after.name}"

_project_name(id) := object.get(live.items("projects"), [id, "name"], id)

# The project whose own namespace holds the secret.
_home_project(change) := project if {
	change.type == "rancher2_secret_v2"
	change.after.cluster_id == "local"
	[[_, project]] := regex.find_all_string_submatch_n(`^(?:local-|c-[a-z0-9-]+-)?(p-[a-z0-9]{5})$`, value.text(change.after, "namespace"), 1)
}

_home_project(change) := project if {
	value.text(change.after, "namespace_id") == ""
	[_, project] := split(value.text(change.after, "project_id"), ":")
}

# A project that was made through Kubernetes can have any name.
_may_be_home_of(change, project) if {
	change.after.cluster_id == "local"
	endswith($"-{change.after.namespace}", $"-{project}")
}

_backing_namespace(project) := min(names) if {
	names := {text.quote(replace(id, ":", "-")) |
		some id, _ in live.items("projects")
		endswith(id, $":{project}")
	}
	count(names) > 0
} else := $"the id of its cluster, a dash, and {project}"

_projects_getting_namespaces := {[change.plan, change.after.project_id] |
	some change in changes.written("rancher2_namespace")
	refusal.brings(change, "project_id")
}
