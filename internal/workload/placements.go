package workload

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/resource"
)

// Placement says where a workload's pods run, and what they ask of a node.
type Placement struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Nodes counts the pods by node. Those that have no node yet are under "".
	Nodes map[string]int `json:"nodes"`
	// Labelled divides the pods by their labels, which a disruption budget selects on.
	Labelled []*LabelledPods `json:"labelled"`
	// Requests are the least that any one pod asks for: cpu in millicores, and the rest in their own units.
	Requests map[corev1.ResourceName]int64 `json:"requests"`
	// Claims are the volume claims that any of the pods mounts.
	Claims   []string `json:"claims,omitempty"`
	EmptyDir bool     `json:"emptyDir,omitzero"`

	// The rest is that of the first pod. A pod needs a node that matches one of the terms of NodeAffinity.
	NodeSelector map[string]string         `json:"nodeSelector,omitempty"`
	NodeAffinity []corev1.NodeSelectorTerm `json:"nodeAffinity,omitempty"`
	Tolerations  []corev1.Toleration       `json:"tolerations,omitempty"`
}

// LabelledPods are the pods of one workload that have the same labels.
type LabelledPods struct {
	Labels map[string]string `json:"labels"`
	Nodes  map[string]int    `json:"nodes"`
}

// Placements sums up pods as they arrive, by "NAMESPACE/KIND/NAME" of their workload.
type Placements map[string]*Placement

// Add takes in one pod.
func (all Placements) Add(_ string, pod *Object) {
	if pod.isOver() {
		return
	}
	owner, spec := pod.owner(), &pod.Spec.PodSpec
	id := owner.namespace + "/" + owner.kind + "/" + owner.name
	if all[id] == nil {
		all[id] = newPlacement(owner, spec)
	}
	p := all[id]
	p.Nodes[spec.NodeName]++
	p.podsWith(pod.Metadata.Labels).Nodes[spec.NodeName]++
	requests := requestsOf(spec)
	for name, least := range p.Requests {
		p.Requests[name] = min(least, requests[name])
	}
	for _, volume := range spec.Volumes {
		p.EmptyDir = p.EmptyDir || volume.EmptyDir != nil
		if claim := volume.PersistentVolumeClaim; claim != nil && !slices.Contains(p.Claims, claim.ClaimName) {
			p.Claims = append(p.Claims, claim.ClaimName)
		}
	}
}

func newPlacement(owner identity, spec *corev1.PodSpec) *Placement {
	p := &Placement{
		Kind: owner.kind, Namespace: owner.namespace, Name: owner.name, Nodes: map[string]int{},
		Requests: requestsOf(spec), NodeSelector: spec.NodeSelector, Tolerations: spec.Tolerations,
	}
	// A DaemonSet replaces each pod's affinity with the name of that pod's node.
	if owner.kind != "DaemonSet" && spec.Affinity != nil && spec.Affinity.NodeAffinity != nil {
		if required := spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
			p.NodeAffinity = required.NodeSelectorTerms
		}
	}
	return p
}

func requestsOf(spec *corev1.PodSpec) map[corev1.ResourceName]int64 {
	requests := map[corev1.ResourceName]int64{}
	for name, quantity := range resource.PodRequests(&corev1.Pod{Spec: *spec}, resource.PodResourcesOptions{}) {
		requests[name] = quantity.Value()
		if name == corev1.ResourceCPU {
			requests[name] = quantity.MilliValue()
		}
	}
	return requests
}

// ownLabels differ from pod to pod, and would give each pod a group of its own.
var ownLabels = []string{"statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index", "batch.kubernetes.io/job-completion-index"}

func (p *Placement) podsWith(labels map[string]string) *LabelledPods {
	maps.DeleteFunc(labels, func(name, _ string) bool { return slices.Contains(ownLabels, name) })
	for _, group := range p.Labelled {
		if maps.Equal(group.Labels, labels) {
			return group
		}
	}
	group := &LabelledPods{Labels: labels, Nodes: map[string]int{}}
	p.Labelled = append(p.Labelled, group)
	return group
}
