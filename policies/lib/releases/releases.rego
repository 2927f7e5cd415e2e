# What the rules on Helm releases and manifests share.
#
# Go renders each chart before and after, and gives a change its `releases`. A release has the `objects` that come, go or
# differ. Each has an `action`, the `edits` by path, and an outline of each side. internal/helm has every field.
package cattleguard.lib.releases

import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text

# selected pairs each change that the rule's triggers chose with each of its releases.
selected := [[change, release] |
	some change in input.selected
	some release in change.releases
]

# with_action lists the objects of some kinds that meet one of some fates.
with_action(release, actions, kinds) := [item |
	some item in release.objects
	item.action in actions
	item.kind in kinds
]

deleted(release, kinds) := with_action(release, {"delete"}, kinds)

created(release, kinds) := with_action(release, {"create"}, kinds)

edited(release, kinds) := with_action(release, {"update", "restart"}, kinds)

written(release, kinds) := with_action(release, {"create", "update", "restart"}, kinds)

controllers := {"DaemonSet", "Deployment", "StatefulSet"}

# label reads "Deployment web", with the namespace if that is not the release's own.
label(release, item) := $"{item.kind} {item.name}" if {
	item.namespace in {"", release.namespace}
} else := $"{item.kind} {id(item)}"

id(item) := $"{item.namespace}/{item.name}"

# listed is a field of one side's outline as a set, which is empty if that side or field is absent.
listed(item, side, field) := {member | some member in object.get(item, [side, field], [])}

title(release) := $"app {release.namespace}/{release.name}" if release.source == "app"

title(release) := $"chart {release.name}" if release.source == "bundled"

title(release) := "the additional manifest" if release.source == "manifest"

# lead starts a message: "Upgrading app shop/web in cluster prod".
lead(change, release) := $"{_verb(release)} {title(release)} in cluster {cluster_name(change)}"

_verb(release) := "Applying" if {
	release.source == "manifest"
} else := "Installing" if {
	release.is_new
} else := "Upgrading"

cluster_name(change) := live.cluster_name(change.cluster) if {
	change.type == "rancher2_app_v2"
} else := change.after.name

# is_applied_server_side is true for an app from Rancher 2.15 on, which has Helm 4.
is_applied_server_side(change, release) if {
	release.source == "app"
	refusal.since(change, [2, 15, 0])
}

# attribute is the edit that most likely causes what a release does.
attribute(_, release) := "rke_config.additional_manifest" if release.source == "manifest"

attribute(_, release) := $"rke_config.chart_values.{release.name}" if release.source == "bundled"

attribute(change, release) := _app_attribute(change) if release.source == "app"

_app_attribute(change) := "values" if {
	change.changed.values
	not change.changed.chart_version
} else := "chart_version" if {
	change.changed.chart_version
} else := "chart_name"

# A harm has a `brief` phrase for the summary, a `line` that says all of it, the `facts` that a waiver goes by, and a `fix`.
harm(brief, line, facts, fix) := {"brief": brief, "line": line, "facts": facts, "fix": fix}

# finding makes one finding of all of a release's harms. The first is in its message, and the others are evidence.
finding(severity, effect, [change, release], harms) := result.finding(severity, effect, change, {
	"attribute": attribute(change, release),
	"summary": $"{title(release)} {first.brief}{_and_others(count(harms) - 1)}",
	"message": $"{lead(change, release)} {first.line}.",
	"evidence": text.lines({_also(each) | some each in (harms - {first})}),
	"fix": concat(" ", {each.fix | some each in harms}),
	"size": count(harms),
	"loses": [release.name, {each.facts | some each in harms}],
}) if {
	first := min(harms)
}

_also(each) := $"It also {each.line}."

_and_others(0) := ""

_and_others(number) := $" (+{number} more)" if number > 0
