# Which changes to a release's objects the rules understand. Any other leaves the release not judged.
package cattleguard.account.release_objects

import data.cattleguard.lib.releases
import data.cattleguard.lib.text
import data.cattleguard.lib.value

# unread has a sentence that names those objects, if there are any.
unread(change, release) := {line |
	labels := {releases.label(release, item) |
		some item in release.objects
		not _is_judged(change, release, item)
	}
	count(labels) > 0
	line := $"What follows from the change to {text.join(labels)} is not known."
}

_is_judged(change, release, item) if {
	_is_understood(release, item)
	not _is_an_exception(change, release, item)
}

# The API lets few fields of a pod change, and the edits do not say which do.
_is_an_exception(_, _, item) if {
	item.kind == "Pod"
	some path, _ in item.edits
	startswith(path, "spec.")
}

# Which pods are admitted depends on the namespace, whose name is hidden.
_is_an_exception(_, _, item) if {
	item.after.images
	value.has_opaque_part(item.namespace)
}

# Someone who stays loses a role. A new version of a chart knows what its pods need.
_is_an_exception(change, release, item) if {
	item.action == "delete"
	not change.changed.chart_version
	count(releases.created(release, {"ClusterRoleBinding", "RoleBinding"})) == 0
	some subject in item.before.subjects
	not subject.name in {account.name | some account in releases.deleted(release, {"ServiceAccount"})}
}

# The rules judge these kinds, or nothing lasting depends on them.
_ordinary := {
	"ClusterRole", "ClusterRoleBinding", "ConfigMap", "CronJob", "DaemonSet", "Deployment", "HorizontalPodAutoscaler",
	"Ingress", "Job", "Namespace", "PersistentVolumeClaim", "Pod", "PodDisruptionBudget", "Role", "RoleBinding",
	"Secret", "Service", "ServiceAccount", "StatefulSet",
}

_webhooks := {"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"}

# These only tell a monitoring stack what to watch.
_monitors := {"PodMonitor", "Probe", "PrometheusRule", "ScrapeConfig", "ServiceMonitor"}

_chart_made := _webhooks | {"APIService", "CSIDriver", "CustomResourceDefinition", "IngressClass", "PriorityClass"}

# The Prometheus operator runs a stateful set for each of these. Some of their fields decide what data is kept, or whether they run.
_operated := {"Alertmanager", "Prometheus", "PrometheusAgent", "ThanosRuler"}

_weighty_fields := {
	"spec.paused", "spec.persistentVolumeClaimRetentionPolicy", "spec.replicas", "spec.retention", "spec.retentionSize",
	"spec.shards", "spec.storage",
}

# restarts is true for a workload whose pods are replaced, by Kubernetes or by its operator.
restarts(item) if item.action == "restart"

restarts(item) if {
	item.kind in _operated
	count(object.keys(item.edits) & {"spec.containers", "spec.image", "spec.podMetadata", "spec.resources", "spec.version"}) > 0
}

_is_understood(_, item) if {
	item.kind in _operated
	restarts(item)
	count(object.keys(item.edits) & _weighty_fields) == 0
}

_is_understood(_, item) if item.action == "keep"

_is_understood(_, item) if item.kind in _monitors

# A hook is deleted and made again at each run, which would take its data.
_is_understood(_, item) if {
	item.action == "hook"
	not item.kind in {"Namespace", "PersistentVolume", "PersistentVolumeClaim", "StatefulSet"}
}

_is_understood(release, item) if {
	item.action != "hook"
	item.kind in _ordinary
	not item.is_custom
	not _may_be_the_clusters_own(release, item)
}

# What a chart creates or adjusts is its makers' design. Helm takes over no object that exists.
_is_understood(release, item) if {
	release.source != "manifest"
	item.action == "create"
}

_is_understood(release, item) if {
	release.source != "manifest"
	item.action == "update"
	item.kind in _chart_made
}

_is_understood(release, item) if {
	release.source != "manifest"
	item.action == "update"
	count(object.keys(item.edits) - {"metadata.annotations", "metadata.labels", "apiVersion"}) == 0
}

_is_understood(_, item) if {
	item.action == "delete"
	item.kind in (_webhooks | {"CustomResourceDefinition", "NetworkPolicy", "PersistentVolume"})
}

# A manifest overwrites any object of that name, and the cluster's own are in these namespaces or in none. A hidden name may be any.
_may_be_the_clusters_own(release, item) if {
	release.source == "manifest"
	regex.match(`^(kube-|cattle-|fleet-|calico-|tigera-|system:|cluster-admin$|admin$|edit$|view$)|\(sensitive`, _home(item))
}

_home(item) := item.namespace if {
	item.namespace != ""
} else := item.name
