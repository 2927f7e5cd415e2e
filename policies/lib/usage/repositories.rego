# The apps that came from a chart repository, by cluster and repository. The repository is "" where Rancher has no record of it.
package cattleguard.lib.usage

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.value

_later("repository") := index.group(_installed_apps)

_installed_apps contains [[change.cluster, _planned_repository(change)], _user("app", id, id)] if {
	some change in changes.of("rancher2_app_v2")
	id := $"{change.after.namespace}/{change.after.name}"
}

_installed_apps contains [[cluster, _repository(app)], _user("app", id, id)] if {
	some cluster in {change.cluster | some change in changes.destroyed("rancher2_catalog_v2")}
	some id, app in live.inside("apps", cluster)
	not concat(".", [cluster, id]) in _apps_in_state
	not _ranchers_own(id, app)
}

_apps_in_state := {change.id |
	some change in changes.of("rancher2_app_v2")
	change.action != "forget"
}

# An imported app has no repo_name until its first update.
_planned_repository(change) := "" if {
	value.opaque(change.after.repo_name)
} else := value.first([value.text(change.after, "repo_name"), _repository(installed)]) if {
	installed := object.get(live.inside("apps", change.cluster), trim_prefix(change.id, $"{change.cluster}."), {})
}

_repository(app) := value.first([
	value.text(app, ["metadata", "labels", "catalog.cattle.io/cluster-repo-name"]),
	value.text(app, ["spec", "chart", "metadata", "annotations", "catalog.cattle.io/ui-source-repo"]),
])

# What Rancher and the distribution install for themselves comes from no repository of yours.
_ranchers_own(id, app) if {
	_repository(app) == ""
	some pattern in _installed_by_rancher
	regex.match(pattern, id)
}

_installed_by_rancher := [
	`^kube-system/(rke2-.*|traefik(-crd)?|rancher-vsphere-c[ps]i|harvester-(cloud-provider|csi-driver))$`,
	`^cattle-system/(rancher|rancher-webhook|(mcc-.*-managed-)?system-upgrade-controller|remotedialer-proxy|.*-operator(-crd)?)$`,
	`^cattle-(fleet|fleet-local|provisioning-capi|turtles)-system/`,
]
