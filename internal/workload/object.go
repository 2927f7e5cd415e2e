package workload

import (
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Object is a pod, or a controller that has a template for pods.
type Object struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		corev1.PodSpec
		Template    *corev1.PodTemplateSpec `json:"template"`
		JobTemplate struct {
			Spec struct {
				Template *corev1.PodTemplateSpec `json:"template"`
			} `json:"spec"`
		} `json:"jobTemplate"`
	} `json:"spec"`
	Status struct {
		Phase corev1.PodPhase `json:"phase"`
	} `json:"status"`
}

// Decoding passes over containers' environments, which hold secrets and make up much of a pod.
var Decoding = json.WithUnmarshalers(json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, _ *[]corev1.EnvVar) error {
	return decoder.SkipValue()
}))

// Pod is the kind of a pod, and of a workload that is one pod with no controller.
const Pod = "Pod"

// staticPod is the kind of a workload that kubelets start from a file. The API server has only its mirror pods.
const staticPod = "StaticPod"

// identity names a workload.
type identity struct {
	kind, namespace, name string
}

// isOver is true for a pod that has finished, and for anything that is being deleted.
func (o *Object) isOver() bool {
	return o.Status.Phase == corev1.PodSucceeded || o.Status.Phase == corev1.PodFailed || o.Metadata.DeletionTimestamp != nil
}

// hashLabels name the controllers that make ReplicaSets, by the label that holds the end of a ReplicaSet's name.
var hashLabels = []struct{ label, kind string }{{"pod-template-hash", "Deployment"}, {"rollouts-pod-template-hash", "Rollout"}}

// A CronJob ends each Job's name with its time in minutes since 1970, which no date of this century looks like.
var scheduledJob = regexp.MustCompile(`^(.+)-(?:2[5-9]|[3-9]\d)\d{6}$`)

// owner is the workload that a pod belongs to. The names of ReplicaSets and Jobs tell their own owners, so neither is read.
func (o *Object) owner() identity {
	meta := &o.Metadata
	if _, isMirror := meta.Annotations[corev1.MirrorPodAnnotationKey]; isMirror {
		return identity{staticPod, meta.Namespace, strings.TrimSuffix(meta.Name, "-"+o.Spec.NodeName)}
	}
	controller := metav1.GetControllerOfNoCopy(meta)
	if controller == nil {
		return identity{Pod, meta.Namespace, meta.Name}
	}
	switch controller.Kind {
	case "ReplicaSet":
		for _, maker := range hashLabels {
			if name, found := strings.CutSuffix(controller.Name, "-"+meta.Labels[maker.label]); found {
				return identity{maker.kind, meta.Namespace, name}
			}
		}
	case "Job":
		if parts := scheduledJob.FindStringSubmatch(controller.Name); parts != nil {
			return identity{"CronJob", meta.Namespace, parts[1]}
		}
	}
	return identity{controller.Kind, meta.Namespace, controller.Name}
}
