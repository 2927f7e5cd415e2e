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
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains cause.finding(change, {
	"severity": "warning",
	"message": concat(" ", [
		$"Leaves {text.named("app", users.names)} in cluster {live.cluster_name(change.cluster)} {users.certainty}:",
		$"Rancher will allow deleting repository {changes.name(change)}.",
	]),
	"loses": users.names,
}) if {
	some change in cascade.destroyed("rancher2_catalog_v2")
	users := _users(_apps[change.cluster], changes.name(change))
}

decided := cascade.covered("rancher2_catalog_v2")

_users(apps, repository) := {"names": apps[repository], "certainty": "unable to upgrade"} if {
	apps[repository]
} else := {"names": apps[""], "certainty": "unable to upgrade, if that is where their charts are"}

_apps[change.cluster][change.after.repo_name] contains $"{change.after.namespace}/{change.after.name}" if {
	some change in changes.of("rancher2_app_v2")
}

_apps[cluster][_repository(app)] contains id if {
	some cluster in {change.cluster | some change in changes.destroyed("rancher2_catalog_v2")}
	some id, app in live.inside("apps", cluster)
	not concat(".", [cluster, id]) in _in_state
	not _ranchers_own(app)
}

_in_state contains change.id if {
	some change in changes.of("rancher2_app_v2")
	change.action != "forget"
}

_repository(app) := value.first([
	value.text(app, ["metadata", "labels", "catalog.cattle.io/cluster-repo-name"]),
	value.text(app, ["spec", "chart", "metadata", "annotations", "catalog.cattle.io/ui-source-repo"]),
])

# What Rancher and the distribution install for themselves comes from no repository of yours.
_ranchers_own(app) if {
	_repository(app) == ""
	regex.match(`^(kube-system|cattle-.*system)$`, app.metadata.namespace)
}
