package helm

import (
	"github.com/cattleguard/cattleguard/internal/helm/objects"
	"github.com/cattleguard/cattleguard/internal/helm/render"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// draft is a release that is being worked out.
type draft struct {
	Release
	change *plan.Change
	// text has the values, or the manifest, on both sides.
	text      plan.HelmText
	old, next chart
	// oldUnknown says why the installed release cannot be rendered, if it cannot.
	oldUnknown string

	metadata render.Metadata
	job      render.Job
	// defines has the APIs that the release serves afterwards, and secrets those of its values that a Secret holds.
	defines objects.APIs
	secrets []string
}

// chart is where one side's chart comes from, and the values that are put over the user's.
type chart struct {
	repository, name, version string
	archive                   rancher.Extra
	added                     map[string]any
}

func draftsOf(plans []*plan.Plan) (drafts []*draft) {
	for _, p := range plans {
		for _, change := range p.Changes {
			switch {
			case change.After == nil || change.Action == plan.NoOp:
			case change.Type == "rancher2_app_v2":
				drafts = append(drafts, appDraft(change))
			case change.Type == "rancher2_cluster_v2":
				drafts = append(append(drafts, manifestDrafts(change)...), bundledDrafts(change)...)
			}
		}
	}
	return drafts
}

func (d *draft) id() string {
	return d.Namespace + "/" + d.Name
}
