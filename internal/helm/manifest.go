package helm

import (
	"slices"

	"github.com/cattleguard/cattleguard/internal/helm/objects"
	"github.com/cattleguard/cattleguard/internal/plan"
)

func manifestDrafts(change *plan.Change) []*draft {
	d := &draft{change: change, text: change.HelmTexts[plan.ManifestPath]}
	d.Release = Release{Source: Manifest, IsNew: change.Action != plan.Update, IsMarked: d.text.IsMarked}
	if d.IsNew {
		d.text.Before = ""
	} else {
		d.Cluster = plan.Known(change.Before["cluster_v1_id"])
	}
	if d.text.Before == d.text.After || isUnknown(change, plan.ManifestPath) {
		return nil
	}
	return []*draft{d}
}

// compareManifest asks no cluster. RKE2 and K3s apply the file as one set, and delete what leaves it.
func (d *draft) compareManifest() {
	after, err := objects.Parse(d.text.After, "default", nil)
	if err != nil {
		d.doubt("The manifest is not a list of Kubernetes objects in YAML, so the cluster will apply none of it.")
		return
	}
	before, err := objects.Parse(d.text.Before, "default", nil)
	if err != nil {
		d.doubt("The old manifest is not a list of Kubernetes objects in YAML, so what the cluster has from it is not known.")
	}
	d.IsRead, d.Objects = true, objects.Compare(objects.SetOf(before), objects.SetOf(after), nil)
	d.defines, d.secrets = objects.Defined(after), objects.SecretValues(slices.Concat(before, after))
}
