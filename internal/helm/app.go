package helm

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"github.com/cattleguard/cattleguard/internal/kubeversion"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

func appDraft(change *plan.Change) *draft {
	chartOf := func(values map[string]any) chart {
		return chart{repository: plan.Known(values["repo_name"]), name: plan.Known(values["chart_name"]), version: plan.Known(values["chart_version"])}
	}
	d := &draft{change: change, text: change.HelmTexts["values"], next: chartOf(change.After)}
	d.Release = Release{
		Source: App, Cluster: plan.Known(change.After["cluster_id"]), Namespace: plan.Known(change.After["namespace"]), Name: plan.Known(change.After["name"]),
		Chart: d.next.name, Version: d.next.version, IsMarked: d.text.IsMarked,
	}
	if change.Action != plan.Update {
		d.text.Before, d.oldUnknown = "", "A release of this name is installed already, and Terraform does not know its values"
		return d
	}
	switch d.old = chartOf(change.Before); {
	case d.old.repository == "":
		d.oldUnknown = "The app was imported, and Terraform does not know the values that it runs with"
	case runsWithOtherValues(change):
		d.oldUnknown = "The release runs with other values than Terraform last gave it"
	}
	return d
}

// runsWithOtherValues can tell only where Rancher shows a release's values, which it does up to 2.8.
func runsWithOtherValues(change *plan.Change) bool {
	running, given := parseValues(change.HelmTexts["deployment_values"].Before), parseValues(change.HelmTexts["values"].Before)
	delete(running, "global")
	delete(given, "global")
	return len(running) > 0 && !reflect.DeepEqual(running, given)
}

// parseValues is nil for what is no YAML mapping.
func parseValues(text string) map[string]any {
	values, _ := loader.LoadValues(strings.NewReader(text))
	return values
}

// locateApp finds both sides' charts in their repositories.
func (p *predictor) locateApp(d *draft) bool {
	for _, attribute := range []string{"cluster_id", "namespace", "name", "repo_name", "chart_name", "chart_version", "values"} {
		// With no version in the configuration, the provider takes the newest.
		_, isConfigured := d.change.Config[attribute]
		if d.change.After[attribute] == plan.Unknown && (isConfigured || attribute != "chart_version") {
			return d.notRendered("%s is not known until apply", attribute)
		}
	}
	if p.run.refilled[[2]string{d.Cluster, d.next.repository}] {
		return d.notRendered("this run creates its repository, or points it elsewhere")
	}
	index := p.live.list(indexOf(d.Cluster, d.next.repository))
	if !d.has(p.live.list(appsOf(d.Cluster))) || !d.has(index) {
		return false
	}
	if !d.next.findIn(index, d.Cluster) {
		return d.notRendered("its repository does not have it")
	}
	d.Version = d.next.version
	if d.oldUnknown == "" && !d.old.findIn(p.live.list(indexOf(d.Cluster, d.old.repository)), d.Cluster) {
		d.oldUnknown = "The installed version is no longer in the repository"
	}
	name, _ := p.live.Lists[rancher.Clusters].Items[d.Cluster]["name"].(string)
	d.old.added = loader.MergeMaps(d.old.added, providerValues(d.change.Before, d.Cluster, name))
	d.next.added = loader.MergeMaps(d.next.added, providerValues(d.change.After, d.Cluster, name))
	return true
}

// findIn picks a version as Helm does: the very one, or else the newest that fits it as a range.
func (c *chart) findIn(index rancher.List, cluster string) bool {
	var entry struct {
		Versions []string `json:"versions"`
		Digests  []string `json:"digests"`
	}
	decode(index.Items[c.name], &entry)
	at := slices.Index(entry.Versions, c.version)
	if at < 0 {
		at = slices.IndexFunc(entry.Versions, func(version string) bool { return fits(version, cmp.Or(c.version, "*")) })
	}
	if at < 0 {
		return false
	}
	digest := ""
	if at < len(entry.Digests) {
		digest = entry.Digests[at]
	}
	c.version, c.archive = entry.Versions[at], rancher.ChartArchive(cluster, c.repository, c.name, entry.Versions[at], digest)
	return true
}

func fits(version, wanted string) bool {
	parsed, err := semver.NewVersion(version)
	constraint, unread := semver.NewConstraint(wanted)
	return err == nil && unread == nil && constraint.Check(parsed)
}

// providerValues are what the provider gives every chart. A new app's registry is not known, and changes only the images' names.
func providerValues(app map[string]any, cluster, clusterName string) map[string]any {
	registry := plan.Known(app["system_default_registry"])
	return map[string]any{"global": map[string]any{
		"systemDefaultRegistry": registry,
		"cattle":                map[string]any{"clusterId": cluster, "clusterName": cmp.Or(plan.Known(app["cluster_name"]), clusterName), "systemDefaultRegistry": registry},
	}}
}

const annotationPrefix = "catalog.cattle.io/"

// followAnnotations does what the provider does for Rancher's own charts, which choose their release's name and namespace.
func (p *predictor) followAnnotations(d *draft) {
	annotation := func(name string) string { return d.metadata.Annotations[annotationPrefix+name] }
	if annotation("certified") == "rancher" && !d.isCompanion() {
		d.Name, d.Namespace = cmp.Or(annotation("release-name"), d.Name), cmp.Or(annotation("namespace"), d.Namespace)
	}
	ranges := []Unsupported{{"Rancher", annotation("rancher-version"), p.live.Setting("server-version")}}
	if later, isUpgraded := p.run.upgraded[d.Cluster]; isUpgraded {
		// Helm may come first, and then lets a kubeVersion pass that the cluster is about to leave.
		ranges = append(ranges, Unsupported{"Kubernetes", annotation("kube-version"), later}, Unsupported{"Kubernetes", d.metadata.KubeVersion, later})
	} else {
		ranges = append(ranges, Unsupported{"Kubernetes", annotation("kube-version"), d.Kubernetes})
	}
	d.Unsupported = slices.DeleteFunc(ranges, func(each Unsupported) bool { return !kubeversion.Excludes(each.Wanted, each.Found) })
}

func (d *draft) isCompanion() bool {
	return d.Source == App && d.Chart != plan.Known(d.change.After["chart_name"])
}

// companionsOf gives the charts that apps bring along, usually with their resource definitions. Each gets only the global values.
func (p *predictor) companionsOf(apps []*draft) (companions []*draft) {
	for _, app := range apps {
		name, version, isNamed := strings.Cut(app.metadata.Annotations[annotationPrefix+"auto-install"], "=")
		if version == "" || version == "match" {
			version = app.Version
		}
		if !isNamed || app.Source != App || p.run.written[[2]string{app.Cluster, app.Namespace + "/" + name}] {
			continue
		}
		globalOf := func(text string) map[string]any { return map[string]any{"global": parseValues(text)["global"]} }
		d := &draft{
			Release: Release{Source: App, Cluster: app.Cluster, Namespace: app.Namespace, Name: name, Chart: name, Version: version, IsMarked: app.IsMarked},
			change:  app.change, next: chart{repository: app.next.repository, name: name, version: version, added: globalOf(app.text.After)},
		}
		installed, _ := p.live.app(d.Cluster, d.id())
		d.old = chart{repository: cmp.Or(app.old.repository, app.next.repository), name: name, version: installed.Spec.Chart.Metadata.Version, added: globalOf(app.text.Before)}
		companions = append(companions, d)
	}
	return companions
}
