# METADATA
# title: Rancher refuses the admission template that a cluster names
# description: |
#   The webhook answers 400 when a cluster names a Pod Security admission template that does not
#   exist, runs Kubernetes older than 1.23, or is an RKE1 cluster that also has its own
#   `admission-control-config-file`. A new revision that names a missing template is accepted, but
#   no cluster can use it. The template of an imported or hosted `rancher2_cluster` is not checked.
# custom:
#   fix: Correct the name, or create the template in this configuration and refer to it.
#   basis: The missing template is recorded on a real server. The rest rests on reading the webhook's source.
#   supersedes: [admission-weakened]
#   triggers:
#     - types: [rancher2_cluster, rancher2_cluster_v2]
#       actions: [create, replace]
#       has: [default_pod_security_admission_configuration_template_name]
#       lookups_by_id: [admission_templates]
#     - types: [rancher2_cluster, rancher2_cluster_v2]
#       actions: [update]
#       has: [default_pod_security_admission_configuration_template_name]
#       changed:
#         - default_pod_security_admission_configuration_template_name
#         - rke_config.services.kube_api.extra_args.admission-control-config-file
#       lookups_by_id: [admission_templates]
#     - types: [rancher2_cluster_template]
#       actions: [create, update]
#       lookups_by_id: [admission_templates]
package cattleguard.rules["admission-template-refused"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.lib.version

findings contains result.error("refused", change, {
	"attribute": _attribute,
	"summary": $"refused: template {name} {refusal.briefly}",
	"message": $"The apply will fail: Rancher refuses with 400 to give cluster {changes.name(change)} template {name}, {refusal.why}.",
	"fix": refusal.fix,
	"cause": refusal.why,
	"loses": name,
}) if {
	some [change, name] in _named
	change.type != "rancher2_cluster_template"
	refusal := _refusal(change, name)
}

findings contains result.warning("ignored", change, {
	"summary": $"a new revision names template {name}, which does not exist",
	"message": $"Adds a revision that no cluster can use: it names admission template {name}, which does not exist.",
	"fix": _choices,
	"loses": name,
}) if {
	some [change, name] in _named
	change.type == "rancher2_cluster_template"
	_missing(name)
}

unverified contains result.unverified(change, "partial", $"the token does not see admission template {name}") if {
	live.status("admission_templates") == "partial"
	some [change, name] in _named
	not _exists(name)
}

decided := {result.ref(change) | some change in input.selected} - {result.ref(change) | some [change, _] in _named}

_attribute := "default_pod_security_admission_configuration_template_name"

_named contains [change, name] if {
	some change in input.selected
	some values in _new_specs(change)
	name := values[_attribute]
	not name in {null, "", "(unknown)"}
}

_new_specs(change) := [row.cluster_config[0] |
	some row in change.after.template_revisions
	value.text(row, "id") in {"", "(unknown)"}
] if {
	change.type == "rancher2_cluster_template"
} else := [] if {
	_unchecked(change)
} else := [change.after]

# The webhook looks only at a cluster with an RKE config. The provider always sends one for a rancher2_cluster_v2.
_unchecked(change) if {
	change.type == "rancher2_cluster"
	value.items(change.after, "rke_config") == []
}

_exists(name) if live.items("admission_templates")[name]

_exists(name) if {
	some change in input.changes.rancher2_pod_security_admission_configuration_template
	change.action in {"create", "replace"}
	change.after.name in {name, "(unknown)"}
}

_missing(name) if {
	live.whole("admission_templates")
	not _exists(name)
	not value.opaque(name)
}

_choices := $"Create it, or name one that exists: {text.join(object.keys(live.items("admission_templates")))}."

_refusal(change, name) := {"why": "which does not exist", "briefly": "does not exist", "fix": _choices} if {
	_missing(name)
} else := {
	"why": "beside its own admission-control-config-file",
	"briefly": "clashes with its own admission file",
	"fix": "Keep either the template or the flag.",
} if {
	change.after.rke_config[0].services[0].kube_api[0].extra_args["admission-control-config-file"]
} else := {"why": "on Kubernetes older than 1.23", "briefly": "needs Kubernetes 1.23", "fix": "Upgrade the cluster first."} if {
	some path in [["kubernetes_version"], ["rke_config", 0, "kubernetes_version"]]
	version.parts(value.text(change.after, path)) < [1, 23]
}
