# METADATA
# title: An update of an app is no ordinary upgrade
# description: |
#   Helm takes any of these as an upgrade of the release:
#
#   | Update | Severity |
#   |-|-|
#   | Longhorn goes back a version, or skips a minor one, which it refuses | error |
#   | Another chart under the same release, which deletes what only the old one had | error |
#   | An older version of the chart | warning |
#   | Values that the release runs with, and the configuration never had, are dropped | warning |
#
#   Rancher numbers its builds of a chart in two ways: `1.2.101` and `100.3.0+up1.2.1` are both builds of the upstream
#   version 1.2.1. The upstream version decides which build is older. If that version is the same, Rancher's own number
#   decides.
#
#   The provider sends only the configured values. An import brings no values into the state. So the first apply after
#   an import drops every value that the configuration does not have.
# custom:
#   fix: The finding says what to do instead.
#   basis: Rests on reading the provider's source, and on Longhorn's documentation. It was not tried on a real server.
#   limits: |
#     Values are compared by their keys. If the configuration of an imported app sets some values, the rule cannot see
#     whether the release had more.
#   triggers:
#     - {types: [rancher2_app_v2], actions: [update], evidence: [clusters]}
package cattleguard.rules["app-upgrade-unsafe"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.rules["app-upgrade-unsafe"].chart_versions

findings contains result.finding(step.severity, step.effect, change, {
	"attribute": step.attribute,
	"summary": $"app {changes.name(change)} {step.brief}",
	"message": $"{step.lead} app {changes.name(change)} in cluster {live.cluster_name(change.cluster)} {step.what}.",
	"fix": step.fix,
	"cause": step.fix,
	"loses": [_chart(change.before), _chart(change.after)],
}) if {
	some change in input.selected
	step := _step(_with_repository(change.before), _with_repository(change.after))
}

findings contains result.warning("overwrites", change, {
	"attribute": "values",
	"summary": $"app {changes.name(change)} loses {_dropped_in_brief(dropped.keys)}",
	"message": $"Upgrades app {changes.name(change)} in cluster {live.cluster_name(change.cluster)} without {dropped.text}.",
	"fix": concat("\n\n", [
		"Put the values that should stay into the app's values. This prints them:",
		$"helm get values --namespace {text.shell(value.text(change.before, "namespace"))} {text.shell(changes.name(change))}",
	]),
	"loses": ["values", dropped.keys],
}) if {
	some change in input.selected
	dropped := _dropped(change)
}

_chart(values) := {"name": value.text(values, "chart_name"), "version": value.text(values, "chart_version")}

_with_repository(values) := object.union(_chart(values), {"repository": value.text(values, "repo_name")})

_step(old, new) := {
	"severity": "error", "effect": "destroys", "attribute": "chart_name", "lead": "Turns",
	"brief": $"turns from chart {old.name} into {new.name}",
	"what": $"from chart {old.name} into {new.name}, which deletes all that only the old chart had",
	"fix": "Install the other chart as a release of its own, and remove this one once it has taken over.",
} if {
	not old.name in {"", new.name}
	not value.opaque(new.name)
} else := {
	"severity": "error", "effect": "refused", "attribute": "chart_version", "lead": "The apply will fail: Longhorn refuses to take",
	"brief": $"refuses to go from {chart_versions.label(old.version)} to {chart_versions.label(new.version)}",
	"what": $"from {chart_versions.label(old.version)} to {chart_versions.label(new.version)}",
	"fix": "Longhorn cannot go back, and goes forward one minor version at a time. Keep this version, or take the next.",
} if {
	old.name == "longhorn"
	[from, to] := chart_versions.upstream_pair(old, new)
	_longhorn_refuses(from, to)
} else := {
	"severity": "warning", "effect": "overwrites", "attribute": "chart_version", "lead": "Takes",
	"brief": $"goes back from {old.version} to {new.version}",
	"what": $"back from {old.version} to {new.version}",
	"fix": "Keep the newer version, unless going back is meant and the app can read what that version wrote.",
} if {
	chart_versions.goes_back(old, new)
}

# A range such as 1.9 takes the newest version that it covers.
_longhorn_refuses(old, new) if new < array.slice(old, 0, count(new))

_longhorn_refuses(old, new) if {
	new[0] == old[0]
	new[1] > old[1] + 1
}

_dropped(change) := {"keys": "all", "text": "the values that it was installed with: it was imported, and the configuration has none"} if {
	value.text(change.before, "repo_name") == ""
	value.text(change.before, "deployment_values") == ""
	value.text(change.after, "values") == ""
} else := {"keys": keys, "text": $"{text.named("value", keys)}, which the release has and the configuration lacks"} if {
	_is_readable(change)
	keys := (_keys(change, "before", "deployment_values") - _keys(change, "before", "values")) - _keys(change, "after", "values")
	count(keys) > 0
} else := {"keys": "all", "text": "any of its values, which are gone from the configuration"} if {
	count(_keys(change, "before", "values")) > 0
	value.text(change.after, "values") == ""
}

_dropped_in_brief(keys) := "all its values" if {
	keys == "all"
} else := text.counted("value", keys)

_is_readable(change) if change.outlines.after.values

_is_readable(change) if value.text(change.after, "values") == ""

# The provider adds the global values itself.
_keys(change, side, attribute) := {key |
	walk(change.outlines[side][attribute][0], [path, true])
	key := concat(".", path)
	not regex.match(`^global\.(cattle|systemDefaultRegistry)`, key)
}
