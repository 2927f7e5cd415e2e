package plan

import "slices"

const chartValues = "rke_config.chart_values"

// outlineChartValues keeps the keys of the values that a cluster gives its bundled charts, before those become a digest.
func (c *Change) outlineChartValues(unchanged []string) {
	if c.Type != "rancher2_cluster_v2" || c.After == nil || c.Action == NoOp || slices.Contains(unchanged, "rke_config") {
		return
	}
	if document := parseDocument(stringAt(c.Before, chartValues)); len(document) > 0 {
		c.Outlines.Before.set(chartValues, 0, keysOnly(document))
	}
	if document := parseDocument(stringAt(c.After, chartValues)); len(document) > 0 {
		c.Outlines.After.set(chartValues, 0, keysOnly(document))
	}
}
