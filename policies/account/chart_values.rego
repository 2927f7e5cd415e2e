# The rows for a chart's values say what happens where the cluster runs that chart. Elsewhere nothing does.
package cattleguard.account

import data.cattleguard.lib.bundled
import data.cattleguard.lib.changes
import data.cattleguard.lib.chart_values
import data.cattleguard.lib.result

_overrides contains {
	"change": result.ref(change),
	"attribute": $"{chart_values.attribute}.{chart}",
	"effect": "none",
	"text": "The cluster does not run this chart.",
} if {
	some change in changes.written("rancher2_cluster_v2")
	some side in ["before", "after"]
	some chart, _ in chart_values.written(change, side)
	bundled.absence(change, "after", chart)
	not chart_values.may_be_own(change, chart)
}
