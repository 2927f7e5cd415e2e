package plan

import "slices"

// HelmText is Helm values or a manifest, as the plan has them.
type HelmText struct {
	Before, After string
	// IsMarked is true if Terraform marks either side as sensitive.
	IsMarked bool
}

// helmTextPaths are the attributes that rendering takes, by type.
var helmTextPaths = map[string][]string{
	"rancher2_app_v2":     {"values", "deployment_values"},
	"rancher2_cluster_v2": {ChartValuesPath, ManifestPath},
}

// helmTexts must run before the strings become digests.
func (c *Change) helmTexts(raw *decodedChange) (texts map[string]HelmText) {
	if c.After == nil || c.Action == NoOp {
		return nil
	}
	for _, path := range helmTextPaths[c.Type] {
		text := HelmText{Before: StringAt(c.Before, path), After: StringAt(c.After, path)}
		if slices.Contains(raw.unchanged, topLevel(path)) {
			text.After = text.Before
		}
		if text.Before == "" && text.After == "" {
			continue
		}
		text.IsMarked = marksWithin(raw.BeforeSensitive.marks, "", path) || marksWithin(raw.AfterSensitive.marks, "", path)
		if texts == nil {
			texts = map[string]HelmText{}
		}
		texts[path] = text
	}
	return texts
}
