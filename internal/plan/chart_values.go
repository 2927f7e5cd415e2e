package plan

import (
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/secret"
)

// The attributes with which a rancher2_cluster_v2 configures the charts that run in it.
const (
	ChartValuesPath = "rke_config.chart_values"
	ManifestPath    = "rke_config.additional_manifest"
)

// IsHelmOutline is true for the path of an outline that only built-in rules get. A team's read the document itself.
func IsHelmOutline(path string) bool {
	return !slices.Contains(documentPaths, path)
}

// outlineCharts keeps a cluster's chart values, and what its manifest says of charts. A secret in them is a digest.
// Rules decide on marked values too, so those are hidden only when the change is sealed.
func (c *Change) outlineCharts(redactor *secret.Redactor) {
	outline := func(path string, parse func(any) map[string]any) {
		text, isSet := c.HelmTexts[path]
		if !isSet {
			return
		}
		if before := redactor.Helm(parse(text.Before), false); text.Before != "" && before != nil {
			c.Outlines.Before.set(path, 0, before)
		}
		if after := redactor.Helm(parse(text.After), false); text.After != "" && after != nil {
			c.Outlines.After.set(path, 0, after)
		}
	}
	outline(ChartValuesPath, parseDocument)
	outline(ManifestPath, chartsInManifest)
}

// chartsInManifest has the names of a manifest's HelmCharts, and the values in each of its HelmChartConfigs.
func chartsInManifest(value any) map[string]any {
	charts, configs := map[string]any{}, map[string]any{}
	if text, _ := value.(string); strings.Contains(text, "HelmChart") || text == Unknown {
		objects := parseManifest(text)
		if objects == nil {
			return nil
		}
		for _, each := range objects {
			fields, _ := each.(object)
			switch name, _ := child(fields, "metadata")["name"].(string); fields["kind"] {
			case "HelmChart":
				charts[name] = true
			case "HelmChartConfig":
				configs[name] = valuesIn(child(fields, "spec"))
			}
		}
	}
	return map[string]any{"charts": charts, "configs": configs}
}

// valuesIn is nil unless a HelmChartConfig has all its values in valuesContent.
func valuesIn(spec object) any {
	if values := parseDocument(spec["valuesContent"]); values != nil && spec["valuesSecrets"] == nil && spec["values"] == nil {
		return values
	}
	return nil
}

// splitChartValuesEdit puts an edit for each key in the place of the one for the whole string, if both sides can be read.
func (c *Change) splitChartValuesEdit() (keys []Edit, readable bool) {
	at := slices.IndexFunc(c.Edits, func(edit Edit) bool { return edit.Path == ChartValuesPath })
	if at < 0 {
		return nil, false
	}
	whole := c.Edits[at]
	before, wasReadable := chartValuesOf(whole.Before, c.Outlines.Before)
	after, isReadable := chartValuesOf(whole.After, c.Outlines.After)
	if !wasReadable || !isReadable {
		return nil, false
	}
	keys = keyEdits(ChartValuesPath, before, after)
	for i := range keys {
		keys[i].New = whole.New
	}
	c.Edits = slices.Replace(c.Edits, at, at+1, keys...)
	return keys, true
}

func chartValuesOf(written any, outlines Documents) (values map[string]any, readable bool) {
	if isZero(written) {
		return map[string]any{}, true
	}
	values = outlines[ChartValuesPath][0]
	return values, values != nil
}

// hasMarkedCharts is true if an outline holds values from a marked string.
func (c *Change) hasMarkedCharts() bool {
	return slices.ContainsFunc([]string{ChartValuesPath, ManifestPath}, func(path string) bool {
		return c.HelmTexts[path].IsMarked && (c.Outlines.Before[path] != nil || c.Outlines.After[path] != nil)
	})
}

// sealCharts copies the outlines of charts from one side to its sealed form.
func (c *Change) sealCharts(redactor *secret.Redactor, from Documents, to *Documents) {
	for _, path := range []string{ChartValuesPath, ManifestPath} {
		if outline, found := deepCopy(from[path][0]).(map[string]any); found && outline != nil {
			to.set(path, 0, redactor.Helm(outline, c.HelmTexts[path].IsMarked))
		}
	}
}
