# METADATA
# title: An upgrade of Kubernetes leaves installed apps behind
# description: |
#   A chart says which versions of Kubernetes it supports, in `kubeVersion` or in Rancher's annotation
#   `catalog.cattle.io/kube-version`. Nothing checks that when the cluster is upgraded. The app's pods go on running
#   on a version that the chart was not made for, and Rancher no longer offers that version of the chart.
#
#   An upgrade can also remove an API that an app's objects were installed with, such as `policy/v1beta1`. Helm then
#   cannot read the release, and refuses to upgrade it, even to a chart that has the new API.
#
#   Every Helm release in the cluster counts, whoever installed it. These do not: an app that the same run upgrades or
#   removes, the charts that RKE2 and K3s bundle and upgrade themselves, and an app that the old version had left behind already.
# custom:
#   fix: Upgrade these apps to charts that support both versions of Kubernetes, in an apply before the cluster's upgrade.
#   basis: |
#     Constraints are evaluated with Helm's own library, and removals come from the lifecycle data in k8s.io/api.
#     What Rancher and Helm then do rests on reading their source.
#   limits: |
#     Objects that no Helm release holds are not read, and neither are the APIs that an app's own code calls.
#     A release that another provider upgrades in the same run is still reported.
#   triggers:
#     - types: [rancher2_cluster_v2, rancher2_cluster]
#       actions: [update]
#       changed:
#         - kubernetes_version
#         - rke_config.kubernetes_version
#         - rke2_config.version
#         - k3s_config.version
#         - eks_config_v2.kubernetes_version
#         - aks_config_v2.kubernetes_version
#         - gke_config_v2.kubernetes_version
#       lookups: [apps]
#       evidence: [clusters]
#       later: true
package cattleguard.rules["upgrade-outruns-apps"]

import data.cattleguard.lib.bundled
import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.edition
import data.cattleguard.lib.live
import data.cattleguard.lib.nodes
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.lib.version

findings contains result.warning("breaks", change, {
	"attribute": upgrade.attribute,
	"summary": $"Kubernetes {minor} leaves {summaries.named("app", names)} behind",
	"message": $"Upgrades cluster {upgrade.cluster.name} to Kubernetes {minor}, which {text.named("app", names)} cannot follow. {_outlook}",
	"together": concat("", ["Upgrades {clusters} to a version of Kubernetes that installed apps cannot follow. ", _outlook]),
	"evidence": text.lines({$"app {each.app} in {upgrade.cluster.name} {each.why}" | some each in left_behind}),
	"size": count(names),
	"loses": [minor, {each.app | some each in left_behind}],
}) if {
	some [change, upgrade] in _upgrades
	left_behind := {{"app": id, "name": app.metadata.name, "why": why} |
		some id, app in live.inside("apps", upgrade.cluster.id)
		_stays_as_it_is(upgrade.cluster.id, id, app)
		some why in (_unsupported(upgrade, app) | _removed_apis(upgrade, app))
	}
	count(left_behind) > 0
	names := {each.name | some each in left_behind}
	minor := $"1.{version.parts(upgrade.to)[1]}"
}

unverified contains result.advisory(change, "not-in-snapshot", _too_old) if {
	some [change, upgrade] in _upgrades
	count(live.inside("apps", upgrade.cluster.id)) > 0
	not edition.has_fields_of($"apps/{upgrade.cluster.id}", 4)
}

decided contains result.ref(change) if {
	some change in input.selected
	not _needs_apps(change)
}

_outlook := "Such an app keeps running, but it may stop working, and Helm or Rancher may refuse to change it."

_too_old := "the snapshot is from an earlier release, which did not keep the versions that charts support; take a new one"

_needs_apps(change) if {
	count(_upgrades_of(change)) > 0
	not nodes.has_none(clusters.management_id(change))
}

_upgrades contains [change, upgrade] if {
	some change in input.selected
	some upgrade in _upgrades_of(change)
}

_upgrades_of(change) := {{"cluster": clusters.of_change(change), "attribute": attribute, "from": from, "to": to} |
	some attribute, path in clusters.version_paths
	change.changed[attribute]
	from := value.text(change.before, path)
	to := value.text(change.after, path)
	version.parts(from) < version.parts(to)
}

_unsupported(upgrade, app) := {$"has {_chart(app)}, which supports Kubernetes {constraint}" |
	some path in [["kubeVersion"], ["annotations", "catalog.cattle.io/kube-version"]]
	constraint := value.text(app.spec.chart.metadata, path)
	kubernetes.constraint_excludes(constraint, upgrade.to)
	not kubernetes.constraint_excludes(constraint, upgrade.from)
}

_chart(app) := trim_space($"chart {app.spec.chart.metadata.name} {value.text(app.spec.chart.metadata, "version")}")

_removed_apis(upgrade, app) := {$"holds {item.kind} {item.name} as {item.apiVersion}, which Kubernetes 1.{minor} removes" |
	some item in app.spec.resources
	minor := kubernetes.api_removed_in(item.apiVersion, item.kind)
	version.parts(upgrade.from)[1] < minor
	minor <= version.parts(upgrade.to)[1]
}

_stays_as_it_is(cluster, id, app) if {
	not [cluster, id] in _moved_by_the_run
	not _is_bundled(app)
	not value.text(app, ["spec", "info", "status"]) in {"uninstalled", "uninstalling"}
}

# Rancher upgrades a chart's definitions, which are a release of their own, along with the chart.
_moved_by_the_run contains [change.cluster, $"{change.before.namespace}/{name}"] if {
	some change in changes.of("rancher2_app_v2")
	_moves_to_another_chart(change)
	some name in [change.before.name, $"{change.before.chart_name}-crd"]
}

_moves_to_another_chart(change) if changes.destroys(change)

_moves_to_another_chart(change) if change.changed.chart_version

# Rancher labels what it installs from a repository, which tells vSphere's charts from the bundled ones of the same name.
_is_bundled(app) if {
	app.metadata.namespace == "kube-system"
	not app.metadata.labels["catalog.cattle.io/cluster-repo-name"]
	app.metadata.name in (bundled.charts.rke2 | bundled.charts.k3s)
}
