package helm

import (
	"cmp"

	"github.com/go-json-experiment/json"

	"github.com/cattleguard/cattleguard/internal/helm/objects"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// live gives Rancher's answers their types.
type live struct {
	*rancher.State
	extras map[string]rancher.List
}

func appsOf(cluster string) rancher.Request {
	return rancher.Request{Name: "apps", Scope: cluster}
}

func indexOf(cluster, repository string) rancher.Request {
	return rancher.Request{Name: "charts", Scope: cluster + "/" + repository}
}

// list counts one from an older snapshot as not there, since that lacks the fields which rendering takes.
func (l live) list(request rancher.Request) rancher.List {
	list := l.Lists[request.Key()]
	if list.Status == "" || list.Edition != 0 {
		return rancher.List{Status: rancher.NotInSnapshot, Reason: "the snapshot has no charts; take one with `cattleguard snapshot PLAN`"}
	}
	return list
}

// app is an installed release, as Rancher lists it.
type app struct {
	Spec struct {
		Version int `json:"version"`
		Info    struct {
			Status string `json:"status"`
		} `json:"info"`
		Chart struct {
			Metadata struct {
				Version string `json:"version"`
			} `json:"metadata"`
		} `json:"chart"`
		Resources []struct {
			APIVersion string `json:"apiVersion"`
			Kind       string `json:"kind"`
			Namespace  string `json:"namespace"`
			Name       string `json:"name"`
		} `json:"resources"`
	} `json:"spec"`
}

func (a app) objects(namespace string, apis objects.APIs) (named []*objects.Object) {
	for _, resource := range a.Spec.Resources {
		named = append(named, apis.Place(resource.APIVersion, resource.Kind, cmp.Or(resource.Namespace, namespace), resource.Name))
	}
	return named
}

func (l live) app(cluster, id string) (installed app, isInstalled bool) {
	item, isInstalled := l.Lists[appsOf(cluster).Key()].Items[id]
	decode(item, &installed)
	return installed, isInstalled
}

func (l live) apis(cluster string) (apis objects.APIs) {
	decode(l.extras[rancher.APIs(cluster).Key].Items, &apis)
	return apis
}

// decode leaves unset what does not fit.
func decode(from, into any) {
	text, _ := json.Marshal(from)
	_ = json.Unmarshal(text, into)
}
