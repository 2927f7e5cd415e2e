# METADATA
# title: A value changes nothing in what the chart renders
# description: |
#   Helm takes any key, and a chart reads only those that it knows. So a key that is misspelt, indented wrongly or
#   renamed by the new version does nothing, and the chart's default applies.
#
#   The rule renders the chart without the value, and again with another value in its place. If the result is the same
#   each time, the value is reported. The rule tries the values that change, and the values that only the old version of
#   the chart listed.
#
#   The API server likewise drops a field that it does not know, such as `limit` for `limits`. From Rancher 2.15 on it
#   refuses the object, which [release-refused](release-refused.md) reports.
# custom:
#   fix: Use the key that the finding offers, or remove the value.
#   basis: Real upgrades with Helm changed nothing for such values.
#   limits: |
#     The search stops after 12 renderings, so it can miss a value in a large edit.
#     A chart that copies all its values into a file uses every key, whatever the app then does with it.
#   triggers:
#     - {types: [rancher2_app_v2], actions: [create, update, replace], evidence: [clusters]}
#     - types: [rancher2_cluster_v2]
#       actions: [create, update, replace]
#       changed: [rke_config.additional_manifest, rke_config.chart_values]
#       reads: []
package cattleguard.rules["release-value-ignored"]

import data.cattleguard.lib.releases
import data.cattleguard.lib.text

findings contains _at_values(change, releases.finding("warning", "ignored", [change, release], harms)) if {
	some [change, release] in releases.selected
	harms := {_idle_value(ignored) | some ignored in release.ignored} | _dropped_fields(change, release)
}

_at_values(change, finding) := object.union(finding, {"attribute": "values"}) if {
	change.changed.values
} else := finding

_idle_value(ignored) := releases.harm(
	$"ignores {ignored.key}",
	$"ignores the value {ignored.key}, {_why(ignored)}",
	["value", ignored.key],
	_fix(ignored),
)

_why(ignored) := "which this version of the chart no longer reads" if {
	ignored.is_dropped
} else := "which the chart has, but does not use with the other values as they are" if {
	ignored.is_known
} else := "which the chart does not read"

_fix(ignored) := $"For {ignored.key}, did you mean {ignored.nearest}?" if {
	ignored.nearest != ""
} else := "Switch on the part of the chart that the value is for, or remove the value." if {
	ignored.is_known
} else := "Look the key up in the chart's values.yaml, or remove it."

_dropped_fields(change, release) := {harm |
	_follows_from_the_users_text(change)
	not releases.is_applied_server_side(change, release)
	some item in release.objects
	count(item.unknown) > 0
	harm := releases.harm(
		$"sets a field that {item.kind} {item.name} does not have",
		$"gives {releases.label(release, item)} {text.named("field", item.unknown)}, which the API does not know and drops",
		["field", item.kind, item.namespace, item.name, item.unknown],
		"Correct the spelling or the indentation of the value that ends up there.",
	)
}

# A stray field that comes with a version of the chart is for its makers to mend.
_follows_from_the_users_text(change) if change.type == "rancher2_cluster_v2"

_follows_from_the_users_text(change) if {
	change.changed.values
	not change.changed.chart_version
}
