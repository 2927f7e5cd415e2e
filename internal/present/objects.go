package present

import (
	"maps"
	"slices"

	"github.com/cattleguard/cattleguard/internal/helm"
	"github.com/cattleguard/cattleguard/internal/helm/objects"
	"github.com/cattleguard/cattleguard/internal/report"
)

// objects lists what a change's releases do in the cluster.
func (p *Presenter) objects(releases []helm.Release) (changed []report.Object, hooks []report.Hook) {
	for _, release := range releases {
		for _, object := range release.Objects {
			named := report.ObjectName{Kind: p.name(object.Kind), Namespace: p.name(object.Namespace), Name: p.name(object.Name)}
			switch object.Action {
			case objects.Keep:
			case objects.Hook:
				hooks = append(hooks, report.Hook{ObjectName: named, Events: object.Events})
			default:
				changed = append(changed, report.Object{ObjectName: named, Action: string(object.Action), Images: p.images(object)})
			}
		}
	}
	return changed, hooks
}

// images has those that differ in a workload that stays.
func (p *Presenter) images(object objects.Change) (images []report.Image) {
	if object.Before == nil || object.After == nil {
		return nil
	}
	containers := slices.AppendSeq(slices.Collect(maps.Keys(object.Before.Images)), maps.Keys(object.After.Images))
	for _, container := range report.SortedOnce(containers) {
		image := report.Image{Before: p.name(object.Before.Images[container]), After: p.name(object.After.Images[container])}
		if image.Before != image.After && !slices.Contains(images, image) {
			images = append(images, image)
		}
	}
	return images
}
