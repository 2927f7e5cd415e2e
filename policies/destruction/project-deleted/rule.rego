# METADATA
# title: A project is deleted with its namespaces
# description: |
#   Deleting a project deletes each of its namespaces that was created through Rancher, in the UI or
#   by Terraform, with all that is in it. That is an error. So is deleting the System project, which
#   Rancher refuses.
#
#   Other namespaces stay but lose the project's members and quota, which is a warning. An empty
#   project gets a note.
# custom:
#   fix: |
#     Move the namespaces to another project in one apply, and delete the project in the next. If only
#     its address or its `for_each` key changed, add the `moved` blocks that the finding gives.
#   basis: |
#     Deleting an empty project and one with a namespace are recorded on a real server. The System
#     project and namespaces made with kubectl rest on reading Rancher's source.
#   limits: |
#     The project's own secrets and members go too. They are not listed, and do not count. The rule sees a renamed
#     `for_each` key only if exactly one key is removed and one is added. It offers `moved` blocks only for rancher2
#     resources.
#   triggers:
#     - types: [rancher2_project]
#       actions: [delete, replace]
#       subject: projects
#       lookups: [namespaces]
#       evidence: [clusters, claims, deployments, statefulsets, daemonsets, cronjobs, pods, apps, volumes]
package cattleguard.rules["project-deleted"]

import data.cattleguard.lib.cascade
import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.contents
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.result
import data.cattleguard.lib.text

findings contains result.finding(severity, effect, change, cause.of_loss(change, details)) if {
	some change in input.selected
	not cascade.with_cluster(change)
	[severity, effect, details] := _harm(change)
}

findings contains result.note(change, {
	"summary": $"project {changes.name(change)} goes, but takes no namespace with it",
	"message": $"Deletes {_title(change)}, which takes no namespace with it.",
	"cause": "empty",
}) if {
	some change in input.selected
	not cascade.with_cluster(change)
	not _harm(change)
	live.items("projects")[change.id]
	live.whole($"namespaces/{change.cluster}")
}

decided contains result.ref(change) if {
	some change in input.selected
	cascade.with_cluster(change)
}

_harm(change) := ["error", "refused", {
	"summary": $"refused: the system project {changes.name(change)} cannot be deleted",
	"message": $"The apply will fail: Rancher refuses with 405 to delete the system {_title(change)}.",
}] if {
	some project in [change.before, object.get(live.items("projects"), change.id, {})]
	project.labels["authz.management.cattle.io/system-project"] == "true"
} else := ["error", "destroys", {
	"summary": $"destroys project {changes.name(change)}, with {text.counted("namespace", doomed)}{_and_claims(change, doomed)}",
	"message": $"Destroys {text.named("namespace", doomed)} along with {_title(change)}.",
	"evidence": text.lines({$"{name}: {line}" |
		some name in doomed
		some line in _holds(change.cluster, name)
	}),
	"fix": "Move the namespaces to another project in one apply, and delete the project in the next.",
	"size": 10 * (count(doomed) + sum([contents.total(change.cluster, name) | some name in doomed])),
	"loses": {name: contents.lasting(change.cluster, name) | some name in doomed},
	"formerly": {name: contents.lasting_by_noun(change.cluster, name) | some name in doomed},
}] if {
	doomed := _namespaces[[change.id, "deleted"]]
} else := ["warning", "revokes", {
	"summary": $"deletes project {changes.name(change)}, leaving {text.counted("namespace", kept)} without members",
	"message": $"Leaves {text.named("namespace", kept)} without the members and quota of {_title(change)}.",
	"loses": kept,
}] if {
	kept := _namespaces[[change.id, "unassigned"]]
}

_and_claims(change, namespaces) := $" and {text.plural(claims, "volume claim")}" if {
	claims := sum([count(contents.claims_in(change.cluster, name)) | some name in namespaces])
	claims > 0
} else := ""

_holds(cluster, namespace) := array.concat(
	sort(contents.describe(cluster, namespace)),
	contents.fates(cluster, contents.claims_in(cluster, namespace)),
)

_title(change) := $"project {changes.name(change)} in cluster {live.cluster_name(change.cluster)}"

# A namespace that the plan deletes by name is judged by namespace-deleted.
_namespaces := index.group(_fates)

_fates contains [[annotations["field.cattle.io/projectId"], _fate(annotations)], name] if {
	some cluster in {change.cluster | some change in input.selected}
	some name, namespace in live.inside("namespaces", cluster)
	not [cluster, name] in _deleted_by_name
	annotations := namespace.metadata.annotations
}

_deleted_by_name contains [change.cluster, change.id] if some change in changes.destroyed("rancher2_namespace")

_fate(annotations) := "deleted" if {
	annotations["field.cattle.io/creatorId"] != ""
} else := "unassigned"
