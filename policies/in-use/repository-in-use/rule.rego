# METADATA
# title: A chart repository that apps came from is deleted
# description: |
#   Rancher allows it, and the apps keep running, but they can no longer be upgraded or reinstalled.
#   That is a warning.
#
#   Rancher records an app's repository only for some installs. Apps with no record, and none in this
#   state, are named as possible users.
# custom:
#   fix: Keep the repository, or point its apps at another one first.
#   basis: Rests on reading Rancher's source; no recording shows it.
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
	"message": concat(" ", [
		$"Leaves {text.named("app", names)} in cluster {live.cluster_name(change.cluster)} {certainty}:",
		$"Rancher will allow deleting repository {changes.name(change)}.",
	]),
	"size": count(names),
	"loses": names,
})) if {
	some change in input.selected
	not cascade.with_cluster(change)
	[names, certainty] := _users(change)
	count(names) > 0
}

decided contains result.ref(change) if {
	some change in input.selected
	cascade.with_cluster(change)
}

_users(change) := [_apps_from(change, changes.name(change)), "unable to upgrade"] if {
	count(_apps_from(change, changes.name(change))) > 0
} else := [_apps_from(change, ""), "unable to upgrade, if that is where their charts are"]

_apps_from(change, repository) := usage.names(usage.stranded("repository", [change.cluster, repository]))
