# METADATA
# title: A chart repository that apps came from is deleted
# description: |
#   Rancher lets you delete a repository that apps were installed from. The apps keep running, but they can no longer be
#   upgraded or reinstalled. That is a warning.
#
#   An app's repository is known from its `repo_name` in one of the run's stacks, or from Rancher's
#   record, which only some installs have. If no app is known to come from the repository, and some
#   app has no record, the deletion is unverified. That does not block. A repository that is replaced
#   with the same name and source gets a note.
# custom:
#   fix: Keep the repository, or point its apps at another one first.
#   basis: A real server accepted the deletion. What that does to the apps rests on reading Rancher's source.
#   triggers:
#     - types: [rancher2_catalog_v2]
#       actions: [delete, replace]
#       subject: repositories
#       lookups: [apps]
#       evidence: [clusters]
package cattleguard.rules["repository-in-use"]

import data.cattleguard.lib.cascade
import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.usage

findings contains result.warning("breaks", change, cause.explained(change, {
	"summary": $"deletes repository {changes.name(change)}, so {text.counted("app", names)} cannot be upgraded",
	"message": concat(" ", [
		$"Leaves {text.named("app", names)} in cluster {live.cluster_name(change.cluster)} unable to upgrade:",
		$"Rancher will allow deleting repository {changes.name(change)}.",
	]),
	"size": count(names),
	"loses": names,
})) if {
	some change in input.selected
	not _needs_no_check(change)
	names := _apps_from(change, changes.name(change))
	count(names) > 0
}

findings contains result.note(change, {
	"summary": $"repository {changes.name(change)} comes straight back as it was",
	"message": $"Replaces repository {changes.name(change)}; it comes straight back as it was.",
}) if {
	some change in input.selected
	_comes_back(change)
}

unverified contains result.advisory(change, "unknown", reason) if {
	some change in input.selected
	not _needs_no_check(change)
	count(_apps_from(change, changes.name(change))) == 0
	names := _apps_from(change, "")
	count(names) > 0
	reason := $"nothing shows which repository {text.named("app", names)} came from; an app from this one could no longer be upgraded"
}

decided contains result.ref(change) if {
	some change in input.selected
	_needs_no_check(change)
}

_needs_no_check(change) if cascade.with_cluster(change)

_needs_no_check(change) if _comes_back(change)

_comes_back(change) if {
	change.action == "replace"
	not change.create_first
	every attribute in ["cluster_id", "name", "url", "git_repo", "git_branch", "enabled"] {
		not change.changed[attribute]
	}
}

_apps_from(change, repository) := usage.names(usage.stranded("repository", [change.cluster, repository]))
