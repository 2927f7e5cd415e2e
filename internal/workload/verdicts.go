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

// Verdict is what Pod Security makes of some workloads. Most of a cluster's workloads share a few verdicts.
type Verdict struct {
	Violations []Violation `json:"violations"`
	// RuntimeClass can be exempt.
	RuntimeClass string `json:"runtimeClass"`
	// Workloads are listed by namespace.
	Workloads map[string][]Member `json:"workloads"`
}

// Member is a workload that has a verdict. One whose pods differ can have several.
type Member struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Idle is true if the workload has no pod now, so that its template was judged.
	Idle bool `json:"idle,omitzero"`
	// Images and HostPaths tell what a workload is for. An image has neither its repository nor its tag.
	Images    []string `json:"images,omitempty"`
	HostPaths []string `json:"hostPaths,omitempty"`
}

// Verdicts sums up pods as they arrive, and after them the controllers.
type Verdicts struct {
	// ByDigest has each verdict under a digest of its violations and runtime class.
	ByDigest map[string]*Verdict
	// judged has the digests of each workload's verdicts.
	judged map[identity][]string
}

// NewVerdicts returns an empty summary.
func NewVerdicts() *Verdicts {
	return &Verdicts{ByDigest: map[string]*Verdict{}, judged: map[identity][]string{}}
}

// Add takes in one object of that kind. A pod outranks its template, since it shows what webhooks add, such as a sidecar.
func (v *Verdicts) Add(kind string, object *Object) {
	if object.isOver() {
		return
	}
	if kind == Pod {
		// A debugging container is not in the pod that replaces this one.
		object.Spec.EphemeralContainers = nil
		v.judge(object.owner(), &object.Metadata, &object.Spec.PodSpec, false)
		return
	}
	controller := identity{kind, object.Metadata.Namespace, object.Metadata.Name}
	if template := cmp.Or(object.Spec.Template, object.Spec.JobTemplate.Spec.Template); template != nil && v.judged[controller] == nil {
		v.judge(controller, &template.ObjectMeta, &template.Spec, true)
	}
}

func (v *Verdicts) judge(workload identity, meta *metav1.ObjectMeta, spec *corev1.PodSpec, idle bool) {
	verdict := Verdict{Violations: Violations(meta, spec), RuntimeClass: *cmp.Or(spec.RuntimeClassName, new(""))}
	digest := verdict.digest()
	if slices.Contains(v.judged[workload], digest) {
		return
	}
	v.judged[workload] = append(v.judged[workload], digest)
	if v.ByDigest[digest] == nil {
		verdict.Workloads = map[string][]Member{}
		v.ByDigest[digest] = &verdict
	}
	member := Member{Kind: workload.kind, Name: workload.name, Idle: idle}
	if len(verdict.Violations) > 0 {
		member.Images, member.HostPaths = imagesOf(spec), hostPathsOf(spec)
	}
	byNamespace := v.ByDigest[digest].Workloads
	byNamespace[workload.namespace] = append(byNamespace[workload.namespace], member)
}

func (v Verdict) digest() string {
	sum := sha256.Sum256(fmt.Append(nil, v.Violations, v.RuntimeClass))
	return hex.EncodeToString(sum[:8])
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
