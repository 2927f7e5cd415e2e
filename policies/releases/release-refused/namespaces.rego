# The namespaces that a chart puts objects into. Rancher creates only the release's own.
package cattleguard.rules["release-refused"].namespaces

import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.releases
import data.cattleguard.lib.run

# foreign are the other namespaces in which an app's release creates objects.
foreign(release) := {item.namespace |
	release.source == "app"
	some item in release.objects
	item.action == "create"
	not item.namespace in {"", release.namespace}
	not contains(item.namespace, "(sensitive")
}

problems(change, release) := {_missing(namespace) |
	live.whole($"namespaces/{release.cluster}")
	not _another_provider_makes_namespaces(change)
	some namespace in foreign(release)
	not live.inside("namespaces", release.cluster)[namespace]
	not [release.cluster, namespace] in _made_by_the_run
}

_missing(namespace) := releases.harm(
	$"namespace {namespace} does not exist",
	$"the chart puts objects into namespace {namespace}, which does not exist",
	["namespace", namespace],
	"Create the namespace first, or name another in the values.",
)

_another_provider_makes_namespaces(change) if {
	some type in run.plan_of(change).other_creations
	regex.match(`^(kubernetes|kubectl|helm)_`, type)
}

_made_by_the_run contains [change.cluster, change.after.name] if some change in changes.written("rancher2_namespace")

_made_by_the_run contains [change.cluster, change.after.namespace] if some change in changes.written("rancher2_app_v2")

_made_by_the_run contains [release.cluster, item.name] if {
	some type in ["rancher2_app_v2", "rancher2_cluster_v2"]
	some change in changes.written(type)
	some release in change.releases
	some item in releases.created(release, {"Namespace"})
}
