# METADATA
# title: Kubernetes is downgraded, or skips a minor version
# description: |
#   Rancher accepts any version. Kubernetes supports neither going back a minor version nor upgrading
#   by more than one, and either can leave etcd or the control plane unable to start. Both are errors.
#   Going back a patch release is a warning.
#
#   A downgrade often comes from an upgrade made in the UI that the configuration never adopted.
# custom:
#   fix: Upgrade one minor version an apply. To go back, restore an etcd snapshot.
#   basis: |
#     That Rancher accepts a downgrade is recorded on a real server. The harm rests on Kubernetes'
#     version skew policy.
#   limits: A revision whose version is a question is compared by its default.
#   triggers:
#     - types: [rancher2_cluster_v2, rancher2_cluster]
#       actions: [update]
#       changed:
#         - kubernetes_version
#         - rke_config.kubernetes_version
#         - rke2_config.version
#         - k3s_config.version
#         - eks_config_v2.kubernetes_version
#         - aks_config_v2.kubernetes_version
#         - gke_config_v2.kubernetes_version
#     - types: [rancher2_cluster]
#       actions: [update]
#       changed: [cluster_template_revision_id]
#       lookups: [revisions]
package cattleguard.rules["kubernetes-version"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.result
import data.cattleguard.lib.version

findings contains result.finding(step.severity, lower(step.verb), change, {
	"attribute": attribute,
	"summary": $"Kubernetes {step.briefly}: {old} to {new}",
	"message": $"{step.verb} cluster {changes.name(change)}: Kubernetes {step.what}.{_outside(change, attribute)}",
	"fix": step.fix,
	"cause": concat(" ", [old, new]),
	"size": result.whole_cluster,
	"loses": [old, new],
}) if {
	some change in input.selected
	some attribute, path in _paths
	change.changed[attribute]
	[old, new] := _versions(change, path)
	step := _step(old, new)
}

_paths := object.union(clusters.version_paths, {"cluster_template_revision_id": []})

_versions(change, path) := [object.get(change.before, path, ""), object.get(change.after, path, "")] if {
	path != []
} else := [_of_revision(change.before.cluster_template_revision_id), _of_revision(change.after.cluster_template_revision_id)]

_of_revision(id) := input.live.revisions.items[id].clusterConfig.rancherKubernetesEngineConfig.kubernetesVersion

_minor(name) := array.slice(version.parts(name), 0, 2)

_step(old, new) := {
	"severity": "error",
	"verb": "Breaks",
	"briefly": "goes back",
	"what": $"goes back from {old} to {new}, which Rancher accepts and Kubernetes does not support",
	"fix": $"Keep {old}. To go back, restore an etcd snapshot.",
} if {
	_minor(new) < _minor(old)
} else := {
	"severity": "error",
	"verb": "Breaks",
	"briefly": "skips a minor version",
	"what": $"skips a minor version from {old} to {new}, which it does not support",
	"fix": $"Upgrade one minor version an apply, starting with v{major}.{minor + 1}.",
} if {
	[major, minor] := _minor(old)
	_minor(new) > [major, minor + 1]
} else := {
	"severity": "warning",
	"verb": "Restarts",
	"briefly": "goes back a patch",
	"what": $"goes back from {old} to the older patch release {new}",
	"fix": $"Keep {old}, unless going back is meant.",
} if {
	_minor(new) == _minor(old)
	version.parts(new)[2] < version.parts(old)[2]
}

_outside(change, attribute) := " Its version was changed outside Terraform." if {
	change.drifted[attribute]
} else := ""
