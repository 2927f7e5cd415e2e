package objects

import (
	"slices"

	admission "k8s.io/api/admissionregistration/v1"
	apps "k8s.io/api/apps/v1"
	batch "k8s.io/api/batch/v1"
	core "k8s.io/api/core/v1"
	networking "k8s.io/api/networking/v1"
	rbac "k8s.io/api/rbac/v1"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"

	"github.com/cattleguard/cattleguard/internal/workload"
)

// Outline is what rules may know of one side of an object. Each field is for some kinds only.
type Outline struct {
	// Policy is the annotation helm.sh/resource-policy.
	Policy string `json:"policy,omitzero"`
	// IsImmutable is true for a Secret or a ConfigMap whose data may not change.
	IsImmutable bool `json:"is_immutable,omitzero"`
	// Enforces is the Pod Security level in a namespace's labels.
	Enforces string `json:"enforces,omitzero"`

	// Images are a workload's, by container. Mounts are the volume claims that its pods name.
	Images     map[string]string    `json:"images,omitzero"`
	Mounts     []string             `json:"mounts,omitzero"`
	Violations []workload.Violation `json:"violations,omitzero"`
	Replicas   *int32               `json:"replicas,omitzero"`
	// Expires is true for a job that is deleted once it has finished.
	Expires bool `json:"expires,omitzero"`

	// Size is a claim's or a volume's. Claims has the sizes of those that a stateful set makes for each pod, by name.
	Size   string            `json:"size,omitzero"`
	Claims map[string]string `json:"claims,omitzero"`
	// DeletesClaims has the events on which a stateful set deletes those claims: "deleted" and "scaled".
	DeletesClaims []string `json:"deletes_claims,omitzero"`

	// Type and NodePorts are a service's. Hosts are an ingress's, and SecureHosts those of them that have TLS.
	Type        string   `json:"type,omitzero"`
	NodePorts   []int32  `json:"node_ports,omitzero"`
	Hosts       []string `json:"hosts,omitzero"`
	SecureHosts []string `json:"secure_hosts,omitzero"`

	// Role and Subjects are a binding's, and Rules a role's.
	Role     *rbac.RoleRef     `json:"role,omitzero"`
	Subjects []rbac.Subject    `json:"subjects,omitzero"`
	Rules    []rbac.PolicyRule `json:"rules,omitzero"`

	// Webhooks has the failure policy of each admission webhook, by name.
	Webhooks map[string]string `json:"webhooks,omitzero"`

	// Versions are those that a resource definition lists, and StoredAs the one in which its objects are stored.
	Versions []string `json:"versions,omitzero"`
	StoredAs string   `json:"stored_as,omitzero"`
}

// PolicyAnnotation tells Helm to keep an object that leaves its release.
const PolicyAnnotation = "helm.sh/resource-policy"

func (d decoded) outline() *Outline {
	o := &Outline{Policy: d.Annotation(PolicyAnnotation), IsImmutable: d.content["immutable"] == true}
	if pod := d.pod(); pod != nil {
		o.describePod(pod)
	}
	switch typed := d.typed.(type) {
	case *apps.Deployment:
		o.Replicas = typed.Spec.Replicas
	case *apps.StatefulSet:
		o.describeStatefulSet(&typed.Spec)
	case *batch.Job:
		o.Expires = typed.Spec.TTLSecondsAfterFinished != nil
	case *core.Namespace:
		o.Enforces = typed.Labels["pod-security.kubernetes.io/enforce"]
	case *core.PersistentVolumeClaim:
		o.Size = typed.Spec.Resources.Requests.Storage().String()
	case *core.PersistentVolume:
		o.Size = typed.Spec.Capacity.Storage().String()
	case *core.Service:
		o.describeService(&typed.Spec)
	case *networking.Ingress:
		o.describeIngress(&typed.Spec)
	case *rbac.ClusterRoleBinding:
		o.Role, o.Subjects = &typed.RoleRef, typed.Subjects
	case *rbac.RoleBinding:
		o.Role, o.Subjects = &typed.RoleRef, typed.Subjects
	case *rbac.ClusterRole:
		o.Rules = typed.Rules
	case *admission.ValidatingWebhookConfiguration, *admission.MutatingWebhookConfiguration:
		o.describeWebhooks(d.content)
	case *apiextensions.CustomResourceDefinition:
		o.describeDefinition(&typed.Spec)
	}
	return o
}

func (o *Outline) describePod(pod *core.PodTemplateSpec) {
	o.Images, o.Violations = map[string]string{}, workload.Violations(&pod.ObjectMeta, &pod.Spec)
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		o.Images[container.Name] = container.Image
	}
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim != nil {
			o.Mounts = append(o.Mounts, volume.PersistentVolumeClaim.ClaimName)
		}
	}
}

func (o *Outline) describeStatefulSet(spec *apps.StatefulSetSpec) {
	o.Replicas, o.Claims = spec.Replicas, map[string]string{}
	for _, claim := range spec.VolumeClaimTemplates {
		o.Claims[claim.Name] = claim.Spec.Resources.Requests.Storage().String()
	}
	retention := ptr.Deref(spec.PersistentVolumeClaimRetentionPolicy, apps.StatefulSetPersistentVolumeClaimRetentionPolicy{})
	if retention.WhenDeleted == apps.DeletePersistentVolumeClaimRetentionPolicyType {
		o.DeletesClaims = append(o.DeletesClaims, "deleted")
	}
	if retention.WhenScaled == apps.DeletePersistentVolumeClaimRetentionPolicyType {
		o.DeletesClaims = append(o.DeletesClaims, "scaled")
	}
}

func (o *Outline) describeService(spec *core.ServiceSpec) {
	o.Type = string(spec.Type)
	for _, port := range spec.Ports {
		if port.NodePort != 0 {
			o.NodePorts = append(o.NodePorts, port.NodePort)
		}
	}
}

func (o *Outline) describeIngress(spec *networking.IngressSpec) {
	for _, rule := range spec.Rules {
		if rule.Host != "" {
			o.Hosts = append(o.Hosts, rule.Host)
		}
	}
	for _, tls := range spec.TLS {
		if o.SecureHosts = append(o.SecureHosts, tls.Hosts...); len(tls.Hosts) == 0 {
			o.SecureHosts = append(o.SecureHosts, o.Hosts...)
		}
	}
}

func (o *Outline) describeWebhooks(configuration fields) {
	o.Webhooks = map[string]string{}
	for _, webhook := range listAt(configuration, "webhooks") {
		if o.Webhooks[textAt(webhook, "name")] = string(admission.Fail); webhook["failurePolicy"] == string(admission.Ignore) {
			o.Webhooks[textAt(webhook, "name")] = string(admission.Ignore)
		}
	}
}

func (o *Outline) describeDefinition(spec *apiextensions.CustomResourceDefinitionSpec) {
	for _, version := range spec.Versions {
		if o.Versions = append(o.Versions, version.Name); version.Storage {
			o.StoredAs = version.Name
		}
	}
}
