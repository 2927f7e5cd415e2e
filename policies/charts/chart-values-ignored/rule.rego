# METADATA
# title: A cluster's chart values reach no chart
# description: |
#   Rancher takes each top-level key of `chart_values` for the name of a chart, and reports nothing if there is no such chart.
#   This rule warns of values that are set or edited under:
#
#   - a key that belongs below a chart's name, which is usually a slip of indentation;
#   - a key that is no valid name, which the cluster rejects, or that holds no mapping;
#   - a bundled chart that this cluster does not run, given its distribution, `cni`, `ingress-controller`,
#     `cloud-provider-name` and `disable`;
#   - a name that is nearly that of a bundled chart, such as `cilium` for `rke2-cilium`;
#   - a key with dots in it, such as `hubble.enabled`, directly below a bundled chart. Helm does not split it.
#
#   A HelmChart in the cluster's `additional_manifest` takes its values this way too, and raises nothing.
# custom:
#   fix: Put the values below the name of the chart that should get them.
#   basis: Rests on reading the source of Rancher and RKE2.
#   limits: |
#     A name that is like no bundled chart may be that of a HelmChart made elsewhere. Its keys are listed as not judged.
#     So is a misspelt key inside a chart's values.
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [update], changed: [rke_config.chart_values], reads: []}
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config]}
package cattleguard.rules["chart-values-ignored"]

import data.cattleguard.lib.bundled
import data.cattleguard.lib.changes
import data.cattleguard.lib.chart_values
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.rules["chart-values-ignored"].names

findings contains result.warning("ignored", change, {
	"attribute": $"{chart_values.attribute}.{min(keys)}",
	"summary": $"no chart gets {summaries.list(keys)}",
	"cause": summaries.cause(keys),
	"message": $"No chart of cluster {changes.name(change)} gets {text.join(keys)}. Rancher takes {_top_level}.{_rejected(keys)}",
	"fix": $"Indent {text.join(keys)} below {_parent(change, keys)}.",
	"loses": keys,
}) if {
	some change in input.selected
	keys := {key |
		some key, given in _edited(change)
		names.is_misplaced(change, key, given)
	}
	count(keys) > 0
}

findings contains result.warning("ignored", change, {
	"attribute": $"{chart_values.attribute}.{chart}",
	"summary": $"does not run {chart}, so its values do nothing",
	"message": $"The values for {chart} do nothing: cluster {changes.name(change)} does not run that chart, since {why}.",
	"fix": $"Remove {chart} from chart_values, or give the values to the chart that the cluster runs.",
	"loses": chart,
}) if {
	some change in input.selected
	some chart in _edited_charts(change)
	why := bundled.absence(change, "after", chart)
}

findings contains result.warning("ignored", change, {
	"attribute": $"{chart_values.attribute}.{name}",
	"summary": $"has no chart {name}, so its values do nothing",
	"message": $"The values for {name} do nothing: the chart that cluster {changes.name(change)} runs is called {chart}.",
	"fix": $"Rename {name} to {chart}. If you install a HelmChart called {name} in another way, waive this finding.",
	"loses": name,
}) if {
	some change in input.selected
	some name in _edited_charts(change)
	chart := names.meant(change, name)
}

findings contains result.warning("ignored", change, {
	"attribute": $"{chart_values.attribute}.{chart}.{key}",
	"summary": $"{chart} does not read the key {key}",
	"message": $"The key {key} of {chart} does nothing in cluster {changes.name(change)}, since Helm does not split a key at its dots.",
	"fix": $"Write {key} as nested keys.",
	"loses": [chart, key],
}) if {
	some change in input.selected
	some chart, values in _edited(change)
	bundled.may_run(change, "after", chart)
	some key, given in value.fields({chart: values}, chart)
	contains(key, ".")
	not given == object.get(chart_values.written(change, "before"), [chart, key], null)
}

_top_level := "each top-level key of chart_values for the name of a chart"

# _edited has the top-level keys whose values are new or differ.
_edited(change) := {key: given |
	before := chart_values.written(change, "before")
	some key, given in chart_values.written(change, "after")
	not [given] == [old | old := before[key]]
}

# Rancher's own forms leave a chart with no values behind, which does no harm.
_edited_charts(change) := {name |
	some name, given in _edited(change)
	is_object(given)
	count(given) > 0
	not names.is_misplaced(change, name, given)
	not chart_values.may_be_own(change, name)
}

_rejected(keys) := $" No chart can be called {min(invalid)}, so the cluster rejects that entry." if {
	invalid := {key | some key in keys; not names.is_valid(key)}
	count(invalid) > 0
} else := ""

_parent(change, keys) := min(charts) if {
	charts := {chart | some key in keys; some chart in names.owners(change, key)}
	count(charts) == 1
} else := "the name of the chart, such as rke2-calico"
