# METADATA
# title: Rancher refuses the revision that a cluster is given
# description: |
#   Rancher refuses to create or update a cluster on a revision that is disabled (500, which the
#   provider retries until its timeout) or missing (404). It also refuses with 422 to move a cluster
#   to another template, to attach a cluster that has none, and to detach one.
# custom:
#   fix: Choose an enabled revision of the cluster's own template.
#   basis: The disabled revision is recorded on a real server. The other refusals rest on reading Rancher's source.
#   limits: A new cluster on a revision that the same apply creates is not checked.
#   supersedes: [admission-weakened, kubernetes-version]
#   triggers:
#     - types: [rancher2_cluster]
#       actions: [create, update, replace]
#       has: [cluster_template_id, cluster_template_revision_id]
#       reads: [cluster_template_id, cluster_template_revision_id]
#       lookups_by_id: [revisions]
package cattleguard.rules["revision-move-refused"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.result
import data.cattleguard.lib.value

findings contains result.error("refused", change, {
	"attribute": "cluster_template_revision_id",
	"summary": $"refused: {refusal.brief}",
	"message": $"The apply will fail: cluster {changes.name(change)} {refusal.what}.",
	"fix": refusal.fix,
	"cause": refusal.cause,
	"loses": [refusal.cause, _revision_id(change)],
}) if {
	some change in input.selected
	refusal := _refusal(change)
}

unverified contains result.unverified(change, "partial", $"the token does not see revision {id}") if {
	live.status("revisions") == "partial"
	some change in input.selected
	id := _revision_id(change)
	not id in {"", "(unknown)"}
	not _revision(id)
}

decided contains result.ref(change) if {
	some change in input.selected
	_revision_id(change) == "(unknown)"
}

_revision_id(change) := value.text(change.after, "cluster_template_revision_id")

_revision(id) := {"name": found.name, "template": found.clusterTemplateId, "enabled": object.get(found, "enabled", true)} if {
	found := live.items("revisions")[id]
} else := {"name": row.name, "template": template.id, "enabled": object.get(row, "enabled", true)} if {
	some template in changes.of("rancher2_cluster_template")
	some row in template.before.template_revisions
	row.id == id
}

_refusal(change) := _switch(change) if {
	change.action == "update"
	_switch(change)
} else := {
	"cause": "disabled",
	"brief": $"revision {revision.name} is disabled",
	"what": $"is on revision {revision.name}, which is disabled; Rancher answers 500 until the provider times out",
	"fix": "Enable the revision in Rancher, or choose an enabled one.",
} if {
	revision := _revision(_revision_id(change))
	revision.enabled == false
} else := {
	"cause": "missing",
	"brief": $"there is no revision {_revision_id(change)}",
	"what": $"names revision {_revision_id(change)}, which this server does not have",
	"fix": "Choose a revision that exists. Rancher 2.12 and later have no templates.",
} if {
	_revision_id(change) != ""
	not value.opaque(_revision_id(change))
	live.whole("revisions")
	not live.items("revisions")[_revision_id(change)]
}

_switch(change) := {
	"cause": "attach",
	"brief": "a cluster made without a template cannot get one",
	"what": "has no template, and Rancher refuses with 422 to give it one",
	"fix": "Remove the template from the cluster, or save the cluster as a template in Rancher.",
} if {
	_old_template(change) == ""
	_new_template(change) != ""
} else := {
	"cause": "detach",
	"brief": "the cluster is left without a revision",
	"what": "is left without a revision, which Rancher refuses with 422",
	"fix": "Keep a revision on the cluster. A new revision has no id until it is applied: add it first, then move.",
} if {
	value.text(change.before, "cluster_template_revision_id") != ""
	_revision_id(change) == ""
} else := {
	"cause": "other template",
	"brief": $"the cluster cannot leave template {_old_template(change)}",
	"what": "moves to another template, which Rancher refuses with 422",
	"fix": $"Add the settings as a new revision of its own template, {_old_template(change)}, and move to that.",
} if {
	not _new_template(change) in {"", _old_template(change)}
	not value.opaque(_new_template(change))
}

_old_template(change) := value.text(change.before, "cluster_template_id")

_new_template(change) := _revision(_revision_id(change)).template if {
	value.text(change.after, "cluster_template_id") == _old_template(change)
	_old_template(change) != ""
} else := value.text(change.after, "cluster_template_id")
