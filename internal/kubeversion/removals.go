package kubeversion

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
)

type api struct{ version, kind string }

// notInScheme has the APIs that k8s.io/api has dropped, or never held, with the minor version that removed each.
var notInScheme = map[api]int{
	{"extensions/v1beta1", "PodSecurityPolicy"}:                  16,
	{"apiextensions.k8s.io/v1beta1", "CustomResourceDefinition"}: 22,
	{"apiregistration.k8s.io/v1beta1", "APIService"}:             22,
	{"policy/v1beta1", "PodSecurityPolicy"}:                      25,
	{"autoscaling/v2beta1", "HorizontalPodAutoscaler"}:           25,
	{"autoscaling/v2beta2", "HorizontalPodAutoscaler"}:           26,
}

// RemovedIn gives the first minor version of Kubernetes 1 that no longer serves a kind in an API version.
func RemovedIn(apiVersion, kind string) (minor int, isRemoved bool) {
	// A kind that the scheme lacks gives no object, and so no lifecycle.
	object, _ := scheme.Scheme.New(schema.FromAPIVersionAndKind(apiVersion, kind))
	if lifecycle, has := object.(interface{ APILifecycleRemoved() (major, minor int) }); has {
		_, minor = lifecycle.APILifecycleRemoved()
		return minor, true
	}
	minor, isRemoved = notInScheme[api{apiVersion, kind}]
	return minor, isRemoved
}
