package helm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/helm/objects"
	"github.com/cattleguard/cattleguard/internal/helm/render"
	"github.com/cattleguard/cattleguard/internal/plan"
)

// run is what the plans do beside one release, and which can change what that release meets.
type run struct {
	// written and uninstalled have releases, and refilled has repositories, each as its cluster and its id.
	written, uninstalled, refilled map[[2]string]bool
	// upgraded has the clusters that get another Kubernetes, each with that version.
	upgraded map[string]string
	// appliesElsewhere is true if another provider puts objects into some cluster.
	appliesElsewhere bool
}

func surveyRun(plans []*plan.Plan) run {
	r := run{written: map[[2]string]bool{}, uninstalled: map[[2]string]bool{}, refilled: map[[2]string]bool{}, upgraded: map[string]string{}}
	for _, p := range plans {
		r.appliesElsewhere = r.appliesElsewhere || slices.ContainsFunc(p.OtherCreations, func(resourceType string) bool {
			provider, _, _ := strings.Cut(resourceType, "_")
			return slices.Contains([]string{"helm", "kubernetes", "kubectl", "kustomization"}, provider)
		})
		for _, change := range p.Changes {
			r.takeIn(change)
		}
	}
	return r
}

func (r run) takeIn(change *plan.Change) {
	releaseOf := func(values map[string]any) [2]string {
		return [2]string{plan.Known(values["cluster_id"]), plan.Known(values["namespace"]) + "/" + plan.Known(values["name"])}
	}
	isWritten := change.After != nil && change.Action != plan.NoOp
	switch change.Type {
	case "rancher2_app_v2":
		r.written[releaseOf(change.After)] = r.written[releaseOf(change.After)] || isWritten
		r.uninstalled[releaseOf(change.Before)] = r.uninstalled[releaseOf(change.Before)] || change.Action.Destroys()
	case "rancher2_catalog_v2":
		if isWritten && (change.Action != plan.Update || change.Changed["url"] || change.Changed["git_repo"] || change.Changed["git_branch"]) {
			r.refilled[[2]string{plan.Known(change.After["cluster_id"]), plan.Known(change.After["name"])}] = true
		}
	case "rancher2_cluster", "rancher2_cluster_v2":
		for path := range change.Changed {
			if change.Action == plan.Update && (strings.HasSuffix(path, "kubernetes_version") || strings.HasSuffix(path, "_config.version")) {
				r.upgraded[cmp.Or(plan.Known(change.Before["cluster_v1_id"]), change.ID)] = plan.StringAt(change.After, path)
			}
		}
	}
}

// gainsBeside has the APIs that the run's other releases in the cluster define. A release's own come too late for Helm.
func (p *predictor) gainsBeside(d *draft) (gains objects.APIs) {
	for _, other := range p.inCluster[d.Cluster] {
		if other != d {
			gains = gains.With(other.defines)
		}
	}
	return gains
}

func (d *draft) lacksAPIs() bool {
	return d.Refusal != nil && d.Refusal.AsksForAPIs || slices.ContainsFunc(d.Objects, func(c objects.Change) bool { return c.IsUnserved })
}

// mayAddAPIs is true for a release that was not read, or that starts something which can define resources as it runs.
func (d *draft) mayAddAPIs() bool {
	return !d.IsRead && d.Source != Bundled || slices.ContainsFunc(d.Objects, func(c objects.Change) bool {
		return c.Kind == "HelmChart" || c.After != nil && len(c.After.Images) > 0 && (c.Action == objects.Create || c.Action == objects.Hook)
	})
}

// weighRestOfRun turns into a doubt each refusal that another change of the run may lift first.
func (p *predictor) weighRestOfRun(d *draft) {
	_, isUpgraded := p.run.upgraded[d.Cluster]
	if isUpgraded && d.Refusal != nil && d.Refusal.Cause == render.KubeVersion {
		d.Refusal = nil
		d.notRendered("it needs another Kubernetes than the cluster has today, and this run changes that version")
	}
	mayGain := isUpgraded || p.run.appliesElsewhere ||
		slices.ContainsFunc(p.inCluster[d.Cluster], func(other *draft) bool { return other != d && other.mayAddAPIs() })
	if !mayGain || !d.lacksAPIs() {
		return
	}
	d.Refusal = nil
	for i, object := range d.Objects {
		d.Objects[i].IsUnserved = object.IsUnserved && !object.IsCustom && !isUpgraded
	}
	d.doubt("The chart needs an API that the cluster lacks today. Its chart of resource definitions, or another change of this run, may add that API first.")
}
