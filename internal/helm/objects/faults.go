package objects

import (
	"fmt"
	"slices"
	"strings"

	apps "k8s.io/api/apps/v1"
	batch "k8s.io/api/batch/v1"
	core "k8s.io/api/core/v1"
	networking "k8s.io/api/networking/v1"
	policy "k8s.io/api/policy/v1"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
)

// Fault is something that every API server rejects. It never quotes the value.
type Fault struct {
	Path string `json:"path"`
	Why  string `json:"why"`
}

// review collects the plain faults that a chart's values can cause. Kubernetes' own validation is no library.
type review []Fault

func (r *review) require(holds bool, path, why string) {
	if !holds {
		*r = append(*r, Fault{path, why})
	}
}

// oneOf takes an empty value too, which the API fills in.
func oneOf[T ~string](r *review, path string, value T, choices ...T) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	r.require(value == "" || slices.Contains(choices, value), path, "must be one of "+strings.Join(names, ", "))
}

const (
	labelName  = "may have only lower-case letters, digits and -, and at most 63 of them"
	domainName = "may have only lower-case letters, digits, - and ."
	portNumber = "must be from 1 to 65535"
)

func (d decoded) faults() []Fault {
	if d.misfit != nil {
		return []Fault{*d.misfit}
	}
	r := &review{}
	r.name(d.Object)
	if object, hasMetadata := d.typed.(meta.Object); hasMetadata {
		r.metadata("metadata", object.GetLabels(), object.GetAnnotations())
	}
	if pod := d.pod(); pod != nil {
		r.pod(pod, d.claimTemplates())
	}
	switch typed := d.typed.(type) {
	case *apps.Deployment:
		r.controller(typed.Spec.Replicas, typed.Spec.Selector, &typed.Spec.Template)
		strategy := typed.Spec.Strategy
		oneOf(r, "spec.strategy.type", strategy.Type, apps.RecreateDeploymentStrategyType, apps.RollingUpdateDeploymentStrategyType)
		r.require(strategy.Type != apps.RecreateDeploymentStrategyType || strategy.RollingUpdate == nil, "spec.strategy.rollingUpdate", "may not be set with the type Recreate")
	case *apps.StatefulSet:
		r.controller(typed.Spec.Replicas, typed.Spec.Selector, &typed.Spec.Template)
	case *apps.DaemonSet:
		r.controller(nil, typed.Spec.Selector, &typed.Spec.Template)
	case *batch.CronJob:
		schedule := typed.Spec.Schedule
		r.require(len(strings.Fields(schedule)) == 5 || strings.HasPrefix(schedule, "@") || strings.Contains(schedule, "TZ="), "spec.schedule", "must have five fields")
	case *core.PersistentVolumeClaim:
		r.claim(&typed.Spec)
	case *core.Service:
		r.service(&typed.Spec)
	case *networking.Ingress:
		r.ingress(&typed.Spec)
	case *policy.PodDisruptionBudget:
		r.require(typed.Spec.MinAvailable == nil || typed.Spec.MaxUnavailable == nil, "spec", "may not have both minAvailable and maxUnavailable")
	}
	return *r
}

func (d decoded) claimTemplates() (names []string) {
	for _, claim := range listAt(d.content, "spec", "volumeClaimTemplates") {
		names = append(names, textAt(claim, "metadata", "name"))
	}
	return names
}

func (r *review) name(o *Object) {
	switch {
	case o.Name == "":
		r.require(textAt(o.content, "metadata", "generateName") != "", "metadata.name", "must be set")
	case o.Group == "" && (o.Kind == "Service" || o.Kind == "Namespace"):
		r.require(len(validation.IsDNS1123Label(o.Name)) == 0, "metadata.name", labelName)
	case o.Group == "" || o.Group == "apps" || o.Group == "batch":
		r.require(len(validation.IsDNS1123Subdomain(o.Name)) == 0, "metadata.name", domainName)
	}
}

func (r *review) metadata(path string, labelled, annotated map[string]string) {
	areValid := true
	for key, value := range labelled {
		areValid = areValid && len(validation.IsQualifiedName(key))+len(validation.IsValidLabelValue(value)) == 0
	}
	r.require(areValid, path+".labels", "may have only letters, digits, -, _ and . in a name or a value, and at most 63 of them")
	areValid = true
	for key := range annotated {
		areValid = areValid && len(validation.IsQualifiedName(strings.ToLower(key))) == 0
	}
	r.require(areValid, path+".annotations", "may have only letters, digits, -, _ and . in a name")
}

func (r *review) controller(replicas *int32, selector *meta.LabelSelector, pod *core.PodTemplateSpec) {
	r.require(ptr.Deref(replicas, 0) >= 0, "spec.replicas", "may not be negative")
	selects, err := meta.LabelSelectorAsSelector(selector)
	r.require(err == nil && selects.Matches(labels.Set(pod.Labels)), "spec.selector", "must match the labels of its pods")
	oneOf(r, "its pods' restartPolicy", pod.Spec.RestartPolicy, core.RestartPolicyAlways)
}

func (r *review) pod(pod *core.PodTemplateSpec, volumes []string) {
	r.metadata("its pods' metadata", pod.Labels, pod.Annotations)
	r.require(len(pod.Spec.Containers) > 0, "its pods' containers", "may not be empty")
	own := len(volumes)
	for _, volume := range pod.Spec.Volumes {
		r.require(!slices.Contains(volumes[own:], volume.Name), "its pods' volumes", "may not have one name twice")
		volumes = append(volumes, volume.Name)
	}
	for _, toleration := range pod.Spec.Tolerations {
		oneOf(r, "the effect of a toleration", toleration.Effect, core.TaintEffectNoSchedule, core.TaintEffectPreferNoSchedule, core.TaintEffectNoExecute)
		r.require(toleration.Operator != core.TolerationOpExists || toleration.Value == "", "a toleration with the operator Exists", "may not have a value")
	}
	var names []string
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		r.require(!slices.Contains(names, container.Name), "its pods' containers", "may not have one name twice")
		names = append(names, container.Name)
		r.container(&container, volumes)
	}
}

func (r *review) container(c *core.Container, volumes []string) {
	r.require(len(validation.IsDNS1123Label(c.Name)) == 0, "a container's name", labelName)
	r.require(c.Image != "", "a container's image", "must be set")
	oneOf(r, "a container's imagePullPolicy", c.ImagePullPolicy, core.PullAlways, core.PullIfNotPresent, core.PullNever)
	for _, port := range c.Ports {
		r.require(len(validation.IsValidPortNum(int(port.ContainerPort))) == 0, "a container's port", portNumber)
		r.require(port.Name == "" || len(validation.IsValidPortName(port.Name)) == 0, "the name of a container's port", "may have only lower-case letters, digits and -, and at most 15 of them")
	}
	for _, mount := range c.VolumeMounts {
		r.require(slices.Contains(volumes, mount.Name), "a container's volumeMounts", "may name only volumes that the pod has")
	}
	for _, variable := range c.Env {
		r.require(variable.Name != "", "a container's env", "needs a name for each variable")
	}
	for _, name := range []core.ResourceName{core.ResourceCPU, core.ResourceMemory, core.ResourceEphemeralStorage} {
		request := c.Resources.Requests[name]
		limit, isLimited := c.Resources.Limits[name]
		r.require(!isLimited || request.Cmp(limit) <= 0, fmt.Sprintf("a container's %s request", name), "may not be above its limit")
	}
	security := ptr.Deref(c.SecurityContext, core.SecurityContext{})
	r.require(!ptr.Deref(security.Privileged, false) || ptr.Deref(security.AllowPrivilegeEscalation, true), "a privileged container", "may not have allowPrivilegeEscalation set to false")
}

func (r *review) claim(spec *core.PersistentVolumeClaimSpec) {
	r.require(spec.Resources.Requests.Storage().Sign() > 0, "spec.resources.requests.storage", "must be more than zero")
	r.require(len(spec.AccessModes) > 0, "spec.accessModes", "may not be empty")
	for _, mode := range spec.AccessModes {
		oneOf(r, "spec.accessModes", mode, core.ReadWriteOnce, core.ReadOnlyMany, core.ReadWriteMany, core.ReadWriteOncePod)
	}
}

func (r *review) service(spec *core.ServiceSpec) {
	oneOf(r, "spec.type", spec.Type, core.ServiceTypeClusterIP, core.ServiceTypeNodePort, core.ServiceTypeLoadBalancer, core.ServiceTypeExternalName)
	isOpen := spec.Type == core.ServiceTypeNodePort || spec.Type == core.ServiceTypeLoadBalancer
	r.require(!isOpen || spec.ClusterIP != core.ClusterIPNone, "spec.clusterIP", "may not be None with the type NodePort or LoadBalancer")
	var names []string
	for _, port := range spec.Ports {
		r.require(len(validation.IsValidPortNum(int(port.Port))) == 0, "spec.ports.port", portNumber)
		r.require(port.NodePort == 0 || len(validation.IsValidPortNum(int(port.NodePort))) == 0, "spec.ports.nodePort", portNumber)
		r.require(len(spec.Ports) == 1 || port.Name != "" && !slices.Contains(names, port.Name), "spec.ports", "must each have a name of their own")
		oneOf(r, "spec.ports.protocol", port.Protocol, core.ProtocolTCP, core.ProtocolUDP, core.ProtocolSCTP)
		names = append(names, port.Name)
	}
}

func (r *review) ingress(spec *networking.IngressSpec) {
	r.require(len(spec.Rules) > 0 || spec.DefaultBackend != nil, "spec", "must have rules or a default backend")
	for _, rule := range spec.Rules {
		r.require(rule.Host == "" || len(validation.IsDNS1123Subdomain(strings.TrimPrefix(rule.Host, "*."))) == 0, "spec.rules.host", domainName)
		for _, path := range ptr.Deref(rule.HTTP, networking.HTTPIngressRuleValue{}).Paths {
			pathType := ptr.Deref(path.PathType, "")
			r.require(pathType != "", "spec.rules.http.paths.pathType", "must be set")
			oneOf(r, "spec.rules.http.paths.pathType", pathType, networking.PathTypeExact, networking.PathTypePrefix, networking.PathTypeImplementationSpecific)
			r.require(pathType == networking.PathTypeImplementationSpecific || strings.HasPrefix(path.Path, "/"), "spec.rules.http.paths.path", "must start with /")
		}
	}
}
