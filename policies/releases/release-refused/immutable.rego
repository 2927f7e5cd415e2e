# The fields that the API server does not let change.
package cattleguard.rules["release-refused"].immutable

import data.cattleguard.lib.releases

_fixed := {
	"CSIDriver": {"spec.attachRequired", "spec.volumeLifecycleModes"},
	"ClusterRoleBinding": {"roleRef.kind", "roleRef.name"},
	"CustomResourceDefinition": {"spec.names.kind", "spec.scope"},
	"DaemonSet": {"spec.selector"},
	"Deployment": {"spec.selector"},
	"IngressClass": {"spec.controller"},
	"Job": {"spec.completionMode", "spec.completions", "spec.selector", "spec.template"},
	"PersistentVolume": {"spec.csi", "spec.hostPath", "spec.local", "spec.nfs", "spec.volumeMode"},
	"PersistentVolumeClaim": {"spec.accessModes", "spec.dataSource", "spec.selector", "spec.volumeMode"},
	"PriorityClass": {"value"},
	"RoleBinding": {"roleRef.kind", "roleRef.name"},
	"RuntimeClass": {"handler"},
	"StatefulSet": {"spec.podManagementPolicy", "spec.selector", "spec.serviceName", "spec.volumeClaimTemplates"},
	"StorageClass": {"parameters", "provisioner", "reclaimPolicy", "volumeBindingMode"},
}

problems(release) := {problem(release, item, field) |
	some item in release.objects
	not _is_made_anew(release, item)
	some field in _frozen_fields(item)
} | _dropped_versions(release)

problem(release, item, field) := releases.harm(
	$"{item.kind} {item.name} cannot change its {trim_prefix(field, "spec.")}",
	$"{field} of {releases.label(release, item)} cannot change",
	["immutable", item.kind, item.namespace, item.name, field],
	object.get(_fixes, item.kind, "Keep that field as it is, or delete the object first so that it is made anew."),
)

_fixes := {
	"PersistentVolumeClaim": "Keep that field as it is. Another kind of storage takes a new claim, and a copy of the data.",
	"StatefulSet": "Keep that field as it is, or first delete the stateful set with --cascade=orphan, which leaves its pods and claims.",
}

# RKE2 and K3s delete such an object of a manifest, and create it again.
_is_made_anew(release, item) if {
	release.source == "manifest"
	item.kind in {"DaemonSet", "Deployment", "Job", "Secret", "Service"}
}

# A job that deletes itself has probably gone by now.
_is_made_anew(_, item) if item.before.expires

_frozen_fields(item) := {field |
	not item.is_custom
	some path, edit in item.edits
	some field in _frozen_at(item, path, edit)
}

_frozen_at(item, path, edit) := {path} if {
	_is_frozen_for_now(item, path, edit)
} else := {field |
	some field in _fixed[item.kind]
	startswith($"{path}.", $"{field}.")
}

# A service keeps its address if the chart stops naming one.
_is_frozen_for_now(item, "spec.clusterIP", edit) if {
	edit.is_set
	true in {edit.was_set, edit.after == "None"}
	object.get(item.before, "type", "") != "ExternalName"
}

# So a headless service stays one, which these types do not allow.
_is_frozen_for_now(item, "spec.clusterIP", edit) if {
	edit.before == "None"
	item.after.type in {"LoadBalancer", "NodePort"}
}

_is_frozen_for_now(item, "spec.loadBalancerClass", edit) if {
	edit.was_set
	item.after.type == "LoadBalancer"
}

_is_frozen_for_now(item, "type", edit) if {
	item.kind == "Secret"
	object.get(edit, "before", "Opaque") != object.get(edit, "after", "Opaque")
}

_is_frozen_for_now(item, path, _) if {
	item.before.is_immutable
	path in {"binaryData", "data", "immutable", "stringData"}
}

_dropped_versions(release) := {harm |
	some item in releases.edited(release, {"CustomResourceDefinition"})
	stored_as := item.before.stored_as
	count(releases.listed(item, "after", "versions")) > 0
	not stored_as in item.after.versions
	harm := releases.harm(
		$"{item.name} drops a version that is stored",
		$"resource definition {item.name} drops its version {item.before.stored_as}, in which objects are stored",
		["stored version", item.name],
		"Go through a version of the chart that has both, and migrate the stored objects there.",
	)
}
