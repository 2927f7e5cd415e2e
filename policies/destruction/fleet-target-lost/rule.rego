# METADATA
# title: A cluster leaves a GitRepo's targets, and loses what it deployed
# description: |
#   A cluster's labels flow to Fleet. Once it no longer matches a GitRepo's targets, directly or through
#   a cluster group, Fleet uninstalls what that GitRepo put on it. Moving the cluster to another
#   workspace leaves all the GitRepos of the old one. A `rancher2_cluster_v2` moves with its annotation
#   `provisioning.cattle.io/fleet-workspace-name`, under a feature that is on by default from Rancher 2.15.
#
#   Declaring `labels` removes every label that is not listed, so one that was set in Rancher goes too.
#   It is a warning if each of the GitRepos has `keepResources`.
# custom:
#   fix: Keep the label, or add the cluster to the GitRepo's targets first.
#   basis: That the label goes is recorded on a real server, which had no Fleet controller. The uninstall rests on Fleet's documentation.
#   limits: |
#     Bundles and HelmOps that no GitRepo made are not looked at, nor is a GitRepo of the same content in the new workspace.
#     An older snapshot does not show that a `rancher2_cluster_v2` was moved to another workspace in Rancher.
#   supersedes: [set-in-rancher-erased]
#   triggers:
#     - types: [rancher2_cluster]
#       actions: [update]
#       changed: [labels, fleet_workspace_name]
#       lookups: [git_repos, cluster_groups]
#       later: true
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [labels]
#       lookups: [git_repos, cluster_groups]
#       lookups_by_id: [provisioning_clusters]
#       later: true
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [annotations.provisioning.cattle.io/fleet-workspace-name]
#       lookups: [git_repos, cluster_groups, features]
#       lookups_by_id: [provisioning_clusters]
#       later: true
package cattleguard.rules["fleet-target-lost"]

import data.cattleguard.lib.adoption
import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.rules["fleet-target-lost"].targets
import data.cattleguard.rules["fleet-target-lost"].workspace

findings contains result.finding(_severity(left), "destroys", change, {
	"attribute": _attribute(change),
	"summary": _summary(left, summaries.named("GitRepo", names)),
	"cause": summaries.cause(names),
	"message": _message(change, left, text.named("GitRepo", names)),
	"fix": _fix(change),
	"size": 10 * count(left),
	"loses": names,
}) if {
	count(live.items("git_repos")) > 0
	some change in input.selected
	_loses_something(change)
	left := targets.left(_cluster(change, "before", workspace.before(change)), _cluster(change, "after", workspace.after(change)))
	count(left) > 0
	names := {repo.metadata.name | some repo in left}
}

unverified contains result.advisory(change, "partial", "the token does not see the cluster, so its workspace is not known") if {
	live.status("provisioning_clusters") == "partial"
	some change in input.selected
	change.type == "rancher2_cluster_v2"
	not live.items("provisioning_clusters")[change.id]
	_loses_something(change)
}

decided contains result.ref(change) if {
	some change in input.selected
	not _loses_something(change)
	not change.changed[workspace.annotation_path]
}

# A label that is only added can still end a match, through NotIn or DoesNotExist.
_loses_something(change) if {
	value.fields(change.before, "labels") != value.fields(change.after, "labels")
	not changes.hidden(change, "labels")
	change.after.labels != "(unknown)"
	_labels(change.before) != _labels(change.after)
	not "(unknown)" in _labels(change.after)
}

_loses_something(change) if workspace.moves(change)

_labels(values) := {name: label |
	some name, label in value.fields(values, "labels")
	is_string(label)
}

_cluster(change, side, place) := targets.as_seen(place, {changes.name(change), change.id}, labels) if {
	labels := object.union({"management.cattle.io/cluster-display-name": changes.name(change)}, _labels(change[side]))
}

_severity(repos) := "warning" if {
	every repo in repos {
		repo.spec.keepResources == true
	}
} else := "error"

_summary(repos, named) := $"uninstalls what {named} deployed" if {
	_severity(repos) == "error"
} else := $"gets no more updates from {named}"

_message(change, repos, named) := $"Uninstalls from cluster {changes.name(change)} what {named} deployed: {_why(change)}." if {
	_severity(repos) == "error"
} else := $"Cluster {changes.name(change)} keeps what {named} deployed, but gets no more updates: {_why(change)}."

_attribute(change) := workspace.attribute(change) if {
	workspace.moves(change)
} else := "labels"

_dropped(change) := {name: label |
	some name, label in _labels(change.before)
	not _labels(change.after)[name] == label
}

_why(change) := $"it leaves workspace {workspace.before(change)}" if {
	workspace.moves(change)
} else := $"it loses {text.named("label", object.keys(_dropped(change)))}, set outside Terraform" if {
	some name, _ in _dropped(change)
	change.drifted[$"labels.{name}"]
} else := "its labels no longer match"

_fix(change) := "Give the new workspace these GitRepos, and set keepResources on the old ones, before the move." if {
	workspace.moves(change)
} else := $"Add the cluster to the GitRepo's targets first, or keep these in its labels:\n\n{concat("\n", lines)}" if {
	lines := {adoption.entry(name, label) | some name, label in _dropped(change)}
	count(lines) > 0
} else := "Leave the new label out, or change the GitRepo's targets first."
