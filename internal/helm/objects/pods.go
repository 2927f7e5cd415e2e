package objects

import (
	"slices"

	apps "k8s.io/api/apps/v1"
	batch "k8s.io/api/batch/v1"
	core "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

var workloadKinds = []string{"CronJob", "DaemonSet", "Deployment", "Job", "Pod", "ReplicaSet", "StatefulSet"}

// pod is nil for an object that makes no pods.
func (d decoded) pod() *core.PodTemplateSpec {
	switch typed := d.typed.(type) {
	case *apps.DaemonSet:
		return &typed.Spec.Template
	case *apps.Deployment:
		return &typed.Spec.Template
	case *apps.ReplicaSet:
		return &typed.Spec.Template
	case *apps.StatefulSet:
		return &typed.Spec.Template
	case *batch.CronJob:
		return &typed.Spec.JobTemplate.Spec.Template
	case *batch.Job:
		return &typed.Spec.Template
	case *core.Pod:
		return &core.PodTemplateSpec{ObjectMeta: typed.ObjectMeta, Spec: typed.Spec}
	}
	return nil
}

// needs lists the objects without which a workload's pods cannot start.
func (o *Object) needs() (needed []Key) {
	if !slices.Contains(workloadKinds, o.Kind) {
		return nil
	}
	pod := o.decode().pod()
	if pod == nil {
		return nil
	}
	need := func(kind, name string, optional *bool) {
		if !ptr.Deref(optional, false) {
			needed = append(needed, Key{Kind: kind, Namespace: o.Namespace, Name: name})
		}
	}
	need("ServiceAccount", pod.Spec.ServiceAccountName, nil)
	for _, volume := range pod.Spec.Volumes {
		switch {
		case volume.Secret != nil:
			need("Secret", volume.Secret.SecretName, volume.Secret.Optional)
		case volume.ConfigMap != nil:
			need("ConfigMap", volume.ConfigMap.Name, volume.ConfigMap.Optional)
		case volume.PersistentVolumeClaim != nil:
			need("PersistentVolumeClaim", volume.PersistentVolumeClaim.ClaimName, nil)
		}
	}
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		for _, source := range container.EnvFrom {
			if source.SecretRef != nil {
				need("Secret", source.SecretRef.Name, source.SecretRef.Optional)
			} else if source.ConfigMapRef != nil {
				need("ConfigMap", source.ConfigMapRef.Name, source.ConfigMapRef.Optional)
			}
		}
		for _, variable := range container.Env {
			if source := ptr.Deref(variable.ValueFrom, core.EnvVarSource{}); source.SecretKeyRef != nil {
				need("Secret", source.SecretKeyRef.Name, source.SecretKeyRef.Optional)
			} else if source.ConfigMapKeyRef != nil {
				need("ConfigMap", source.ConfigMapKeyRef.Name, source.ConfigMapKeyRef.Optional)
			}
		}
	}
	return needed
}
