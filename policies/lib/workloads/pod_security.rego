# Says which Pod Security checks a pod fails, in a namespace of a cluster.
#
# A pod's violations come from Go, for every version of the standard. A policy is what one namespace enforces:
# its `level`, its `version` as written, and the `minor` version of the standard that this comes to.
package cattleguard.lib.pod_security

import data.cattleguard.lib.changes
import data.cattleguard.lib.cluster_admission
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.posture
import data.cattleguard.lib.value

# failed_checks are those of the violations that a policy refuses a pod for.
failed_checks(violations, policy) := {violation.check |
	some violation in violations
	posture.levels[violation.level] <= posture.levels[policy.level]
	violation.from <= policy.minor
	violation.until >= policy.minor
}

# policy_of takes a version such as "latest" or "v1.30". An API server knows no standard that is newer than itself.
policy_of(level, version, cluster_minor) := {
	"level": level,
	"version": value.first([version, "latest"]),
	"minor": min([posture.pinned_minor(version), cluster_minor]),
}

# enforced is a namespace's policy once the run is applied. It is undefined where that cannot be read.
# The rule needs the lookups clusters, provisioning_clusters, admission_templates and pod_security_labels.
enforced(cluster, namespace) := policy_in(cluster_admission.later(cluster), namespace, labels_later(cluster, namespace))

# enforced_now is its policy today. One that cannot be read is taken to admit the pods that run.
enforced_now(cluster, namespace) := policy if {
	policy := policy_in(cluster_admission.now(cluster), namespace, labels_now(cluster, namespace))
} else := policy_of("privileged", "latest", cluster_admission.now(cluster).minor)

# policy_in takes a cluster's settings, as lib.cluster_admission gives them. An exemption outranks a label, and a label the default.
policy_in(settings, namespace, labels) := policy_of("privileged", "latest", settings.minor) if {
	_is_unchecked(settings, namespace)
} else := policy_of(level, version, settings.minor) if {
	level := _level(settings.psa, labels)
	level in object.keys(posture.levels)
	version := object.get(labels, version_label, value.text(settings.psa, ["defaults", "enforce-version"]))
	not value.opaque(version)
}

_is_unchecked(settings, _) if settings.disabled

_is_unchecked(settings, namespace) if namespace in exempt(settings, "namespaces")

_level(psa, labels) := level if {
	level := labels[level_label]
} else := posture.level(psa, "enforce")

# exempt gives the "namespaces", "usernames" or "runtimeClasses" that a cluster's settings exempt.
exempt(settings, list) := {name | some name in value.items(settings.psa, ["exemptions", list])}

level_label := "pod-security.kubernetes.io/enforce"

version_label := "pod-security.kubernetes.io/enforce-version"

# labels_now and labels_later have only the labels that set enforcement.
labels_now(cluster, namespace) := planned_labels(relabelled[[cluster, namespace]].before) if {
	relabelled[[cluster, namespace]].action == "update"
} else := value.fields(live.inside("pod_security_labels", cluster), [namespace, "metadata", "labels"])

labels_later(cluster, namespace) := planned_labels(relabelled[[cluster, namespace]].after) if {
	relabelled[[cluster, namespace]]
} else := labels_now(cluster, namespace)

planned_labels(values) := object.filter(value.fields(values, "labels"), [level_label, version_label])

# relabelled has the changes that set a namespace's labels, by cluster and name.
relabelled := index.unique({[[change.cluster, change.after.name], change] |
	some change in changes.written("rancher2_namespace")
	_sets_labels(change)
})

_sets_labels(change) if change.action != "update"

_sets_labels(change) if {
	change.changed.labels
	is_object(change.after.labels)
}

# describe names a check as the API server does when it refuses a pod.
describe(check) := object.get(_check_names, check, check)

_check_names := {
	"allowPrivilegeEscalation": "allowPrivilegeEscalation != false",
	"appArmorProfile": "forbidden AppArmor profile",
	"capabilities_baseline": "non-default capabilities",
	"capabilities_restricted": "unrestricted capabilities",
	"hostNamespaces": "host namespaces",
	"hostPathVolumes": "hostPath volumes",
	"hostPorts": "hostPort",
	"hostProbesAndHostLifecycle": "probe or lifecycle host",
	"procMount_restricted": "procMount",
	"restrictedVolumes": "restricted volume types",
	"runAsNonRoot": "runAsNonRoot != true",
	"runAsUser": "runAsUser=0",
	"seccompProfile_baseline": "seccompProfile",
	"seccompProfile_restricted": "seccompProfile",
	"sysctls": "forbidden sysctls",
	"windowsHostProcess": "hostProcess",
}
