package helm

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/cattleguard/cattleguard/internal/helm/render"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// Prediction has the releases of each change with Helm content, and what was read for them beside the lookups.
type Prediction struct {
	Releases map[*plan.Change][]Release
	Extras   map[string]rancher.List
}

// Requests lists the lookups that Predict takes for the plans.
func Requests(plans []*plan.Plan) (requests []rancher.Request) {
	for _, d := range draftsOf(plans) {
		if d.Source == Manifest || d.Cluster == "" {
			continue
		}
		requests = append(requests, rancher.Request{Name: rancher.Settings}, rancher.Request{Name: rancher.Clusters}, appsOf(d.Cluster))
		for _, repository := range []string{d.old.repository, d.next.repository} {
			if repository != "" {
				requests = append(requests, indexOf(d.Cluster, repository))
			}
		}
	}
	return requests
}

// Predict renders every release that the plans touch. Each chart may take limit.
func Predict(ctx context.Context, plans []*plan.Plan, source rancher.Source, state *rancher.State, limit time.Duration) Prediction {
	p := &predictor{
		source: source, live: live{State: state, extras: map[string]rancher.List{}}, run: surveyRun(plans),
		sandbox: &render.Sandbox{Limit: limit}, archives: map[string]render.Archive{}, inCluster: map[string][]*draft{},
	}
	defer p.sandbox.Close()
	drafts := draftsOf(plans)
	charts := slices.DeleteFunc(slices.Clone(drafts), func(d *draft) bool { return d.Source == Manifest || !p.locate(d) })
	if len(charts) > 0 {
		// The process starts while Rancher answers. If it cannot, the first chart says so.
		_ = p.sandbox.Start()
	}
	charts = p.load(ctx, charts)
	companions := p.companionsOf(charts)
	drafts = append(drafts, companions...)
	charts = append(p.load(ctx, slices.DeleteFunc(companions, func(d *draft) bool { return !p.locate(d) })), charts...)

	for _, d := range drafts {
		if p.inCluster[d.Cluster] = append(p.inCluster[d.Cluster], d); d.Source == Manifest {
			d.compareManifest()
		}
	}
	p.renderAll(charts)
	for _, d := range charts {
		p.weighRestOfRun(d)
	}
	p.readOwners(ctx, charts)

	releases := map[*plan.Change][]Release{}
	for _, d := range drafts {
		d.hideValues()
		releases[d.change] = append(releases[d.change], d.Release)
	}
	return Prediction{Releases: releases, Extras: p.live.extras}
}

// predictor is one Predict in progress.
type predictor struct {
	source  rancher.Source
	live    live
	run     run
	sandbox *render.Sandbox
	// archives are by their extra's key, and inCluster has every release by its cluster.
	archives  map[string]render.Archive
	inCluster map[string][]*draft
}

func (p *predictor) fetch(ctx context.Context, extras []rancher.Extra) {
	extras = slices.DeleteFunc(extras, func(extra rancher.Extra) bool { return extra.Key == "" || p.live.extras[extra.Key].Status != "" })
	if len(extras) > 0 {
		maps.Copy(p.live.extras, p.source.Fetch(ctx, extras))
	}
}

// renderAll gives each release the APIs that the others add. Terraform's order is not known, and so is taken to be the one that works.
func (p *predictor) renderAll(charts []*draft) {
	for _, d := range charts {
		p.render(d)
	}
	for _, d := range charts {
		if d.lacksAPIs() && !d.job.APIs.Serves(p.gainsBeside(d)) {
			p.render(d)
		}
	}
}
