package helm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"

	"github.com/cattleguard/cattleguard/internal/helm/objects"
	"github.com/cattleguard/cattleguard/internal/helm/render"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// locate finds out where a release's charts are, and reports whether they can be had.
func (p *predictor) locate(d *draft) bool {
	if d.Source == Bundled {
		return p.locateBundled(d)
	}
	return p.locateApp(d)
}

// load fetches the charts and their clusters' APIs, and returns the releases that then have a job.
func (p *predictor) load(ctx context.Context, drafts []*draft) []*draft {
	var extras []rancher.Extra
	for _, d := range drafts {
		extras = append(extras, d.next.archive, d.old.archive)
		// Most roles may not read a bundled chart, and then need nothing else.
		if d.Source == App {
			extras = append(extras, rancher.KubernetesVersion(d.Cluster), rancher.APIs(d.Cluster))
		}
	}
	p.fetch(ctx, extras)
	drafts, extras = slices.DeleteFunc(drafts, func(d *draft) bool { return !d.has(p.live.extras[d.next.archive.Key]) }), nil
	for _, d := range drafts {
		extras = append(extras, rancher.KubernetesVersion(d.Cluster), rancher.APIs(d.Cluster))
	}
	p.fetch(ctx, extras)
	return slices.DeleteFunc(drafts, func(d *draft) bool { return !p.describe(d) || !p.makeJob(d) })
}

func (p *predictor) describe(d *draft) bool {
	version := p.live.extras[rancher.KubernetesVersion(d.Cluster).Key]
	if !d.has(version) || !d.has(p.live.extras[rancher.APIs(d.Cluster).Key]) {
		return false
	}
	if d.Kubernetes, _ = version.Items[rancher.Only]["gitVersion"].(string); !fits(d.Kubernetes, ">=1.0.0-0") {
		return d.notRendered("the cluster did not say which Kubernetes it runs")
	}
	var err error
	if d.metadata, err = p.sandbox.Describe(p.archive(d.next)); err != nil {
		return d.notRendered("%v", err)
	}
	if d.Source == Bundled {
		d.old.version, d.Version = d.metadata.Version, d.metadata.Version
		return p.takeBundled(d)
	}
	p.followAnnotations(d)
	return true
}

// archive is empty if the chart could not be fetched.
func (p *predictor) archive(c chart) render.Archive {
	list := p.live.extras[c.archive.Key]
	if known, isKnown := p.archives[c.archive.Key]; isKnown || list.Status != rancher.OK {
		return known
	}
	spec, _ := list.Items[rancher.Only]["spec"].(rancher.Object)
	encoded, _ := cmp.Or(list.Items[rancher.Only]["content"], spec["chartContent"]).(string)
	content, _ := base64.StdEncoding.DecodeString(encoded)
	p.archives[c.archive.Key] = render.Archive{Digest: fmt.Sprintf("%x", sha256.Sum256(content)), Bytes: content}
	return p.archives[c.archive.Key]
}

func (p *predictor) makeJob(d *draft) bool {
	apis := p.live.apis(d.Cluster)
	d.job = render.Job{
		Release: d.Name, Namespace: d.Namespace, Kubernetes: d.Kubernetes, HelmVersion: p.helmVersion(), APIs: apis,
		SkipsSchema: d.change.After["skip_schema_validation"] == true,
		Before:      render.Side{Values: d.text.Before, Added: d.old.added},
		After:       render.Side{Chart: p.archive(d.next), Values: d.text.After, Added: d.next.added},
	}
	installed, isInstalled := p.live.app(d.Cluster, d.id())
	isReinstalled := d.change.Action != plan.Update && p.run.uninstalled[[2]string{d.Cluster, d.id()}]
	if d.IsNew = !isInstalled || isReinstalled; d.IsNew {
		return d.change.Action != plan.Update || d.isCompanion() || d.notRendered("Rancher does not list the installed release")
	}
	d.job.Revision, d.job.Installed = max(installed.Spec.Version, 1), installed.objects(d.Namespace, apis)
	d.Stranded = slices.DeleteFunc(slices.Clone(d.job.Installed), func(object *objects.Object) bool { return !apis.Lacks(object) })
	switch status := cmp.Or(installed.Spec.Info.Status, "deployed"); {
	case status != "deployed":
		return d.notRendered("the last run of Helm left the release as %s, so what Helm will start from is not known", status)
	case d.oldUnknown != "":
	case cmp.Or(installed.Spec.Chart.Metadata.Version, d.old.version) != d.old.version:
		d.oldUnknown = "Another version is installed than the plan starts from"
	case p.archive(d.old).Bytes == nil:
		d.oldUnknown = "Rancher could not fetch the installed version"
	default:
		d.job.Before.Chart = p.archive(d.old)
	}
	return true
}

func (p *predictor) helmVersion() string {
	if fits(p.live.Setting("server-version"), ">=2.15.0-0") {
		return "v4.0.0"
	}
	return "v3.19.0"
}

func (p *predictor) render(d *draft) {
	d.job.APIs, d.Doubts = p.live.apis(d.Cluster).With(p.gainsBeside(d)), nil
	outcome, err := p.sandbox.Run(d.job)
	if err != nil {
		d.notRendered("%v", err)
		return
	}
	d.IsRead, d.Objects, d.Ignored, d.Refusal, d.Doubts = outcome.IsRendered, outcome.Changes, outcome.Ignored, outcome.Refusal, outcome.Doubts
	if d.IsRead && !d.IsNew && d.oldUnknown != "" {
		d.doubt("%s, so only the objects that come and go are known.", d.oldUnknown)
	}
	if d.change.After["force_upgrade"] == true && !d.IsNew && slices.ContainsFunc(d.job.Installed, cannotBeReplaced) {
		d.doubt("With force_upgrade Helm replaces every object, which the API refuses for a bound volume claim and for a job.")
	}
	if d.change.After["disable_hooks"] == true {
		d.Objects = slices.DeleteFunc(d.Objects, func(c objects.Change) bool { return c.Action == objects.Hook })
	}
	d.defines, d.secrets = outcome.Defines, outcome.Secrets
}

func cannotBeReplaced(object *objects.Object) bool {
	return object.Kind == "PersistentVolumeClaim" || object.Kind == "Job"
}
