# METADATA
# title: A chart or a manifest takes something out of service
# description: |
#   Each of these is a warning:
#
#   - An ingress goes, or loses a host, and no other ingress or route of the release takes its place.
#   - A load balancer or a node port goes. So does any other service, unless the chart's version changes too.
#   - A deployment or a daemon set goes, and the release is left with fewer workloads.
#   - A cron job goes, unless another comes or the chart's version changes too.
#   - A workload is scaled to zero.
#   - A secret, a config map or a service account goes while the release's pods still name it. That happens when the
#     values start to name the chart's own secret as an existing one.
# custom:
#   fix: Check the values that switch it off. If that is intended, waive it.
#   basis: Real upgrades with Helm deleted what was predicted. No traffic was sent.
#   limits: The rule cannot see whether anyone uses the object that is removed.
#   triggers:
#     - {types: [rancher2_app_v2], actions: [create, update], evidence: [clusters]}
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.additional_manifest, rke_config.chart_values]
#       reads: []
package cattleguard.rules["release-stops-serving"]

import data.cattleguard.lib.releases
import data.cattleguard.lib.text

findings contains releases.finding("warning", "breaks", [change, release], harms) if {
	some [change, release] in releases.selected
	harms := union({
		_lost_hosts(release), _lost_ingresses(release), _lost_services(change, release), _closed_services(release),
		_lost_workloads(release), _lost_schedules(change, release), _idle_workloads(release), _lost_needs(release),
	})
}

_fix := "Check the values that switch it off: a key may be misspelt, or renamed by this version."

_harm(item, brief, line) := releases.harm(brief, line, [item.action, item.kind, item.namespace, item.name], _fix)

_gets_routes(release) if count(releases.created(release, {"HTTPRoute", "IngressRoute", "VirtualService"})) > 0

_lost_hosts(release) := {harm |
	not _gets_routes(release)
	served := union({releases.listed(other, "after", "hosts") | some other in releases.written(release, {"Ingress"})})
	some item in releases.with_action(release, {"delete", "update"}, {"Ingress"})
	hosts := releases.listed(item, "before", "hosts") - served
	count(hosts) > 0
	harm := releases.harm(
		$"stops serving {text.first_of(hosts)}",
		$"stops serving {text.join(hosts)}, through {releases.label(release, item)}",
		[item.namespace, item.name, hosts],
		_fix,
	)
}

_lost_ingresses(release) := {harm |
	not _gets_routes(release)
	count(releases.created(release, {"Ingress"})) == 0
	some item in releases.deleted(release, {"Ingress"})
	count(releases.listed(item, "before", "hosts")) == 0
	harm := _harm(
		item,
		$"deletes Ingress {item.name}",
		$"deletes {releases.label(release, item)}, so that nothing reaches the app through it",
	)
}

_outward := {"LoadBalancer": "load balancer", "NodePort": "node ports"}

_lost_services(change, release) := {harm |
	some item in releases.deleted(release, {"Service"})
	not _is_the_charts_own_affair(change, item)
	harm := _harm(item, $"deletes Service {item.name}", $"deletes {releases.label(release, item)}{_with_outlet(item)}")
}

_is_the_charts_own_affair(change, item) if {
	change.changed.chart_version
	not object.get(item, ["before", "type"], "") in object.keys(_outward)
}

_with_outlet(item) := $", and with it its {_outward[item.before.type]}" if {
	_outward[item.before.type]
} else := ", so that its name no longer resolves"

_closed_services(release) := {harm |
	some item in releases.edited(release, {"Service"})
	outlet := _outward[item.before.type]
	not object.get(item.after, "type", "") in {item.before.type, "LoadBalancer"}
	harm := _harm(
		item,
		$"removes the {outlet} of {item.name}",
		$"removes the {outlet} of {releases.label(release, item)}",
	)
}

_lost_workloads(release) := {harm |
	count(releases.created(release, releases.controllers)) < count(releases.deleted(release, releases.controllers))
	some item in releases.deleted(release, {"DaemonSet", "Deployment"})
	harm := _harm(item, $"deletes {item.kind} {item.name}", $"deletes {releases.label(release, item)}, whose pods stop")
}

_lost_schedules(change, release) := {harm |
	not change.changed.chart_version
	count(releases.created(release, {"CronJob"})) == 0
	some item in releases.deleted(release, {"CronJob"})
	harm := _harm(item, $"deletes CronJob {item.name}", $"deletes {releases.label(release, item)}, whose jobs no longer run")
}

_idle_workloads(release) := {harm |
	some item in releases.edited(release, releases.controllers)
	item.edits["spec.replicas"].after == 0
	harm := _harm(
		item,
		$"scales {item.name} to zero",
		$"scales {releases.label(release, item)} to zero, so that its pods stop",
	)
}

_lost_needs(release) := {harm |
	some item in releases.deleted(release, {"ConfigMap", "Secret", "ServiceAccount"})
	users := {releases.label(release, user) | some user in item.needed_by}
	count(users) > 0
	harm := releases.harm(
		$"deletes {item.kind} {item.name}, which its pods need",
		$"deletes {releases.label(release, item)}, without which new pods of {text.join(users)} cannot start",
		["needed", item.kind, item.namespace, item.name],
		"Make the object under another name outside the chart, and name that in the values.",
	)
}
