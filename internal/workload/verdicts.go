package workload

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Verdict has the workloads of one kind that fail the same checks. Most of a cluster's workloads share a few verdicts.
type Verdict struct {
	Violations []Violation `json:"violations"`
	// RuntimeClass can be exempt, and so can the controller of a Kind.
	RuntimeClass string `json:"runtimeClass"`
	Kind         string `json:"kind"`
	// Idle is true for workloads that have no pod now, so that their templates were judged.
	Idle      bool     `json:"idle"`
	HostPaths []string `json:"hostPaths"`
	// Workloads has each one's images, by namespace and name. An image has neither its repository nor its tag.
	Workloads map[string]map[string][]string `json:"workloads"`
}

// Verdicts sums up pods as they arrive, and after them the controllers.
// A workload that fails no check is left out, and one whose pods differ can have several verdicts.
type Verdicts struct {
	// ByDigest has each verdict under a digest of what its workloads share.
	ByDigest map[string]*Verdict
	running  map[identity]bool
}

// NewVerdicts returns an empty summary.
func NewVerdicts() *Verdicts {
	return &Verdicts{ByDigest: map[string]*Verdict{}, running: map[identity]bool{}}
}

// Add takes in one object of that kind. A pod outranks its template, since it shows what webhooks add, such as a sidecar.
func (v *Verdicts) Add(kind string, object *Object) {
	if object.isOver() {
		return
	}
	if kind == Pod {
		// A debugging container is not in the pod that replaces this one.
		object.Spec.EphemeralContainers = nil
		owner := object.owner()
		v.running[owner] = true
		v.judge(owner, &object.Metadata, &object.Spec.PodSpec)
		return
	}
	controller := identity{kind, object.Metadata.Namespace, object.Metadata.Name}
	if template := cmp.Or(object.Spec.Template, object.Spec.JobTemplate.Spec.Template); template != nil && !v.running[controller] {
		v.judge(controller, &template.ObjectMeta, &template.Spec)
	}
}

func (v *Verdicts) judge(workload identity, meta *metav1.ObjectMeta, spec *corev1.PodSpec) {
	verdict := Verdict{
		Violations: Violations(meta, spec), RuntimeClass: *cmp.Or(spec.RuntimeClassName, new("")),
		Kind: workload.kind, Idle: !v.running[workload], HostPaths: hostPathsOf(spec),
	}
	if len(verdict.Violations) == 0 {
		return
	}
	sum := sha256.Sum256(fmt.Append(nil, verdict))
	digest := hex.EncodeToString(sum[:8])
	if v.ByDigest[digest] == nil {
		verdict.Workloads = map[string]map[string][]string{}
		v.ByDigest[digest] = &verdict
	}
	byNamespace := v.ByDigest[digest].Workloads
	if byNamespace[workload.namespace] == nil {
		byNamespace[workload.namespace] = map[string][]string{}
	}
	byNamespace[workload.namespace][workload.name] = imagesOf(spec)
}

func imagesOf(spec *corev1.PodSpec) (names []string) {
	for _, container := range spec.Containers {
		name, _, _ := strings.Cut(path.Base(container.Image), "@")
		name, _, _ = strings.Cut(name, ":")
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func hostPathsOf(spec *corev1.PodSpec) (paths []string) {
	for _, volume := range spec.Volumes {
		if volume.HostPath != nil {
			paths = append(paths, path.Clean(volume.HostPath.Path))
		}
	}
	return paths
}
