package helm

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"sigs.k8s.io/yaml"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// bundledDrafts has one for each chart whose values a cluster's update changes. A new version of RKE2 brings other charts, which nobody can read yet.
func bundledDrafts(change *plan.Change) (drafts []*draft) {
	text, cluster := change.HelmTexts[plan.ChartValuesPath], plan.Known(change.Before["cluster_v1_id"])
	if change.Action != plan.Update || text.Before == text.After || cluster == "" || change.Changed["kubernetes_version"] || isUnknown(change, plan.ChartValuesPath) {
		return nil
	}
	before, after := parseValues(text.Before), parseValues(text.After)
	for _, name := range slices.Sorted(maps.Keys(loader.MergeMaps(before, after))) {
		old, _ := before[name].(map[string]any)
		next, _ := after[name].(map[string]any)
		if len(old)+len(next) == 0 || reflect.DeepEqual(old, next) || !strings.HasPrefix(name, "rke2-") && !strings.HasPrefix(name, "rancher-") && !strings.HasPrefix(name, "harvester-") {
			continue
		}
		drafts = append(drafts, &draft{
			Release: Release{Source: Bundled, Cluster: cluster, Namespace: "kube-system", Name: name, Chart: name, IsMarked: text.IsMarked},
			change:  change, text: plan.HelmText{Before: asYAML(old), After: asYAML(next)},
		})
	}
	return drafts
}

// isUnknown is also true for a string that an update plans as empty, which the provider does while it waits for another resource.
func isUnknown(change *plan.Change, path string) bool {
	if change.HelmTexts[path].After == "" && len(change.Sources[path]) > 0 {
		return true
	}
	for opaque, why := range change.Opaque {
		if why == "unknown" && plan.Overlap(opaque, path) {
			return true
		}
	}
	return false
}

func asYAML(values map[string]any) string {
	text, _ := yaml.Marshal(values)
	return string(text)
}

// locateBundled uses one chart for both sides.
func (p *predictor) locateBundled(d *draft) bool {
	d.next.archive = rancher.BundledChart(d.Cluster, d.Chart)
	d.old.archive = d.next.archive
	return d.has(p.live.list(appsOf(d.Cluster)))
}

// takeBundled puts the settings of the cluster's HelmChart over the user's values, as RKE2's Helm job does.
func (p *predictor) takeBundled(d *draft) bool {
	var helmChart struct {
		Spec struct {
			TargetNamespace string         `json:"targetNamespace"`
			Set             map[string]any `json:"set"`
			ValuesContent   bool           `json:"valuesContent"`
			ValuesSecrets   bool           `json:"valuesSecrets"`
		} `json:"spec"`
	}
	decode(p.live.extras[d.next.archive.Key].Items[rancher.Only], &helmChart)
	spec := helmChart.Spec
	if spec.ValuesContent || spec.ValuesSecrets {
		return d.notRendered("its HelmChart has values of its own, which are not read")
	}
	if spec.TargetNamespace != "" {
		d.Namespace = spec.TargetNamespace
	}
	added := nested("global.cattle.clusterId", d.Cluster)
	for key, value := range spec.Set {
		if value == "true" || value == "false" {
			value = value == "true"
		}
		added = loader.MergeMaps(added, nested(key, value))
	}
	d.old.added, d.next.added = added, added
	return true
}

func nested(key string, value any) map[string]any {
	if first, rest, hasMore := strings.Cut(key, "."); hasMore {
		return map[string]any{first: nested(rest, value)}
	}
	return map[string]any{key: value}
}
