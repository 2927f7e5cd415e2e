package helm

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/helm/objects"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// standing is what Helm reads of an object in the cluster before it creates or deletes it.
type standing struct {
	Metadata struct {
		Labels      map[string]string `json:"labels"`
		Annotations map[string]string `json:"annotations"`
	} `json:"metadata"`
}

func (s standing) owner() string {
	annotations := s.Metadata.Annotations
	if s.Metadata.Labels["app.kubernetes.io/managed-by"] != "Helm" || annotations["meta.helm.sh/release-name"] == "" {
		return "nobody"
	}
	return annotations["meta.helm.sh/release-namespace"] + "/" + annotations["meta.helm.sh/release-name"]
}

// readOwners asks the cluster about the kinds of which a release creates or deletes some.
func (p *predictor) readOwners(ctx context.Context, charts []*draft) {
	var extras []rancher.Extra
	for _, d := range charts {
		for _, object := range d.Objects {
			extras = append(extras, ownersOf(d, object))
		}
	}
	p.fetch(ctx, extras)
	for _, d := range charts {
		listed := p.listedOwners(d)
		for i := range d.Objects {
			object := &d.Objects[i]
			item, exists := p.live.extras[ownersOf(d, *object).Key].Items[strings.TrimPrefix(object.Namespace+"/"+object.Name, "/")]
			var found standing
			decode(item, &found)
			switch {
			case object.Action == objects.Delete:
				keepIfMarked(object, found, exists)
			case object.Action == objects.Create && exists:
				p.claim(d, object, found.owner())
			case object.Action == objects.Create:
				p.claim(d, object, listed[object.Key])
			}
		}
	}
}

// ownersOf has no key where there is nothing to ask.
func ownersOf(d *draft, object objects.Change) rancher.Extra {
	resource, isServed := d.job.APIs[object.APIVersion][object.Kind]
	if !isServed || object.Action != objects.Create && object.Action != objects.Delete {
		return rancher.Extra{}
	}
	return rancher.Owners(d.Cluster, object.Group, resource.Plural)
}

// keepIfMarked goes by the object in the cluster where it can, as Helm does.
func keepIfMarked(object *objects.Change, found standing, exists bool) {
	if exists {
		object.Before = cmp.Or(object.Before, &objects.Outline{})
		object.Before.Policy = found.Metadata.Annotations[objects.PolicyAnnotation]
	}
	if object.Before != nil && object.Before.Policy == "keep" {
		object.Action = objects.Keep
	}
}

// listedOwners tells whose an object is from Rancher's list of releases, which also covers the kinds that the role may not read.
func (p *predictor) listedOwners(d *draft) map[objects.Key]string {
	owners := map[objects.Key]string{}
	if !slices.ContainsFunc(d.Objects, func(c objects.Change) bool { return c.Action == objects.Create }) {
		return owners
	}
	for id := range p.live.Lists[appsOf(d.Cluster).Key()].Items {
		installed, _ := p.live.app(d.Cluster, id)
		namespace, _, _ := strings.Cut(id, "/")
		for _, object := range installed.objects(namespace, d.job.APIs) {
			owners[object.Key] = id
		}
	}
	return owners
}

// claim names another owner, unless this run makes that one give the object up.
func (p *predictor) claim(d *draft, object *objects.Change, owner string) {
	givesUp := func(other *draft) bool {
		return other.id() == owner && slices.ContainsFunc(other.Objects, func(c objects.Change) bool { return c.Key == object.Key && c.Action == objects.Delete })
	}
	if owner != d.id() && !p.run.uninstalled[[2]string{d.Cluster, owner}] && !slices.ContainsFunc(p.inCluster[d.Cluster], givesUp) {
		object.Owner = owner
	}
}
