# METADATA
# title: Helm or the API server refuses a chart or a manifest
# description: |
#   The chart is rendered with the cluster's own version and APIs. An install or an upgrade fails in these cases:
#
#   - The chart's `kubeVersion` does not fit, the values fail its schema, or a template fails.
#   - The cluster lacks the API of an object, in the new release or in the installed one.
#   - An object exists already, and is not this release's.
#   - An object goes into a namespace that does not exist.
#   - A field changes that cannot, such as a selector, a stateful set's claim templates or a claim's storage class.
#   - A volume claim shrinks, or grows where its storage class does not allow that.
#   - A value is plainly wrong for the API, such as a port above 65535 or a request above its limit.
#
#   From Rancher 2.15 on, Helm applies on the server's side. Then a field that the API does not know is refused too, and so is a
#   deployment's switch from the default strategy to `Recreate`.
#
#   In the last four cases of the list, Helm has changed other objects by then, and leaves the release as failed.
#   Rancher accepts a cluster's `chart_values` and `additional_manifest` whatever they hold.
#   So for those the apply succeeds, and the cluster then fails to follow.
#
#   A node port outside the usual range, and a first `clusterIP`, are warnings, since they can be right.
# custom:
#   fix: The finding says what to change.
#   basis: Real upgrades with Helm were refused as predicted. What RKE2 does with a chart or a manifest that fails rests on reading source.
#   limits: |
#     Custom resources are not checked against their definitions, and admission webhooks and quotas are not asked.
#     An object that no release made is seen only if the token may list its kind.
#     The read-only role may not list config maps, and secrets are never read.
#     A refusal that another change of the run may lift first, such as a missing API, leaves the app not judged.
#   triggers:
#     - types: [rancher2_app_v2]
#       actions: [create, update, replace]
#       lookups: [claims, storage_classes, namespaces]
#       evidence: [clusters]
#       advisory: true
#     - types: [rancher2_cluster_v2]
#       actions: [create, update, replace]
#       changed: [rke_config.additional_manifest, rke_config.chart_values]
#       reads: []
package cattleguard.rules["release-refused"]

import data.cattleguard.lib.releases
import data.cattleguard.lib.result
import data.cattleguard.rules["release-refused"].chart
import data.cattleguard.rules["release-refused"].claims
import data.cattleguard.rules["release-refused"].immutable
import data.cattleguard.rules["release-refused"].namespaces
import data.cattleguard.rules["release-refused"].server_side

findings contains releases.finding(outcome.severity, outcome.effect, [change, release], harms) if {
	some [change, release] in releases.selected
	outcome := _outcomes[release.source]
	harms := {_as_harm(problem, outcome) | some problem in _problems(change, release)}
}

findings contains releases.finding("warning", "refused", [change, release], _doubtful(release)) if {
	some [change, release] in releases.selected
	release.source == "app"
}

decided contains result.ref(change) if {
	some change in input.selected
	every release in object.get(change, "releases", []) {
		_takes_no_live_state(release)
	}
}

_takes_no_live_state(release) if {
	count(claims.respecified(release)) == 0
	count(namespaces.foreign(release)) == 0
}

_outcomes := {
	"app": {"severity": "error", "effect": "refused", "brief": "is refused", "lead": "will fail"},
	"bundled": {"severity": "error", "effect": "breaks", "brief": "fails", "lead": "will fail after the apply, and RKE2 may reinstall it"},
	"manifest": {"severity": "warning", "effect": "ignored", "brief": "is not applied whole", "lead": "will fail in part, after the apply"},
}

_as_harm(problem, outcome) := object.union(problem, {
	"brief": $"{outcome.brief}: {problem.brief}",
	"line": $"{outcome.lead}: {problem.line}",
})

_problems(change, release) := union({
	chart.problems(release), immutable.problems(release), claims.problems(release), namespaces.problems(change, release),
	_unserved(release), _taken(release), _invalid(release), server_side.problems(change, release),
})

_unserved(release) := {harm |
	some item in release.objects
	item.is_unserved
	[api, kind] := [item.api_version, item.kind]
	harm := releases.harm(
		$"the cluster lacks the API of {kind}",
		$"the cluster does not serve {kind} in {api}, which the chart uses",
		["unserved", api, kind],
		"Install what defines that kind first, or switch the object off in the values, or take a version of the chart that fits this Kubernetes.",
	)
}

_taken(release) := {harm |
	some item in release.objects
	item.owner != ""
	harm := releases.harm(
		$"{item.kind} {item.name} exists already",
		$"{releases.label(release, item)} exists already, and {_whose(item.owner)}",
		["taken", item.kind, item.namespace, item.name],
		"Give the object another name, or remove the one that exists, or hand that to this release with Helm's label and annotations.",
	)
}

_whose("nobody") := "belongs to no Helm release"

_whose(owner) := $"belongs to the release {owner}" if owner != "nobody"

_invalid(release) := {harm |
	some item in release.objects
	some fault in array.concat(object.get(item, "faults", []), _closed_node_ports(item))
	harm := releases.harm(
		$"{item.kind} {item.name} is not valid",
		$"{_place(releases.label(release, item), fault.path)} {fault.why}",
		["invalid", item.kind, item.namespace, item.name, fault.path],
		"Correct the value that ends up there.",
	)
}

# The API drops the node ports that a service had when its type changes, and refuses only new ones.
_closed_node_ports(item) := [{"path": "spec.ports.nodePort", "why": "may be set only with the type NodePort or LoadBalancer"} |
	item.kind == "Service"
	object.get(item.after, "type", "ClusterIP") == "ClusterIP"
	count(_new_node_ports(item)) > 0
]

_new_node_ports(item) := releases.listed(item, "after", "node_ports") - releases.listed(item, "before", "node_ports")

_place(label, "") := label

_place(label, path) := $"in {label}, {path}" if path != ""

_doubtful(release) := _unusual_node_ports(release) | _first_addresses(release)

_unusual_node_ports(release) := {harm |
	some item in releases.written(release, {"Service"})
	some port in _new_node_ports(item)
	not _is_usual_node_port(port)
	harm := releases.harm(
		$"may be refused: Service {item.name} has an unusual node port",
		$"will fail unless the cluster allows more node ports than 30000 to 32767, since {releases.label(release, item)} has another",
		["node port", item.namespace, item.name],
		"Take a node port from 30000 to 32767.",
	)
}

_is_usual_node_port(port) if {
	port >= 30000
	port <= 32767
}

_first_addresses(release) := {harm |
	some item in releases.edited(release, {"Service"})
	edit := item.edits["spec.clusterIP"]
	not edit.was_set
	edit.after != "None"
	harm := releases.harm(
		$"may be refused: Service {item.name} gets a fixed address",
		$"will fail unless the clusterIP that it gives {releases.label(release, item)} is the one which that has already",
		["address", item.namespace, item.name],
		"Use the address that the service has, or delete the service first.",
	)
}
