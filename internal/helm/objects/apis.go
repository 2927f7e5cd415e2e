package objects

import (
	"maps"
	"slices"
	"strings"
)

// APIs has the kinds that a cluster serves, by apiVersion and then by kind. An apiVersion whose
// server did not answer has no kinds.
type APIs map[string]map[string]Resource

// Resource is how the API serves one kind.
type Resource struct {
	Plural     string `json:"plural"`
	Namespaced bool   `json:"namespaced"`
}

// clusterWide are Kubernetes' own kinds that are in no namespace, for where the cluster cannot be asked.
var clusterWide = []string{
	"APIService", "CSIDriver", "ClusterRole", "ClusterRoleBinding", "CustomResourceDefinition", "FlowSchema", "IngressClass",
	"MutatingWebhookConfiguration", "Namespace", "Node", "PersistentVolume", "PodSecurityPolicy", "PriorityClass",
	"PriorityLevelConfiguration", "RuntimeClass", "StorageClass", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding",
	"ValidatingWebhookConfiguration",
}

// Place names an object as the API does, which drops the namespace of a kind that has none.
func (a APIs) Place(apiVersion, kind, namespace, name string) *Object {
	resource, isServed := a[apiVersion][kind]
	if isServed && !resource.Namespaced || !isServed && slices.Contains(clusterWide, kind) {
		namespace = ""
	}
	group, _, hasGroup := strings.Cut(apiVersion, "/")
	if !hasGroup {
		group = ""
	}
	return &Object{Key: Key{Group: group, Kind: kind, Namespace: namespace, Name: name}, APIVersion: apiVersion}
}

// Lacks is true only if the cluster is known not to serve the object's kind at that version.
func (a APIs) Lacks(object *Object) bool {
	kinds, hasVersion := a[object.APIVersion]
	_, hasKind := kinds[object.Kind]
	return len(a) > 0 && !hasKind && (!hasVersion || len(kinds) > 0)
}

// With returns the APIs of both.
func (a APIs) With(more APIs) APIs {
	all := make(APIs, len(a))
	for _, apis := range []APIs{a, more} {
		for apiVersion, kinds := range apis {
			if all[apiVersion] == nil {
				all[apiVersion] = map[string]Resource{}
			}
			maps.Copy(all[apiVersion], kinds)
		}
	}
	return all
}

// Serves is true if all of other's kinds are there.
func (a APIs) Serves(other APIs) bool {
	for apiVersion, kinds := range other {
		for kind := range kinds {
			if _, isServed := a[apiVersion][kind]; !isServed {
				return false
			}
		}
	}
	return true
}

// Defined gives the APIs that the resource definitions among some objects add.
func Defined(objects []*Object) APIs {
	apis := APIs{}
	for _, object := range objects {
		if object.Kind != "CustomResourceDefinition" {
			continue
		}
		spec, _ := object.content["spec"].(fields)
		resource := Resource{Plural: textAt(spec, "names", "plural"), Namespaced: spec["scope"] == "Namespaced"}
		for _, version := range listAt(spec, "versions") {
			if apiVersion := textAt(spec, "group") + "/" + textAt(version, "name"); version["served"] == true {
				apis = apis.With(APIs{apiVersion: {textAt(spec, "names", "kind"): resource}})
			}
		}
	}
	return apis
}
