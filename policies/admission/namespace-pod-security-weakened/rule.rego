# METADATA
# title: A namespace's Pod Security labels are weakened
# description: |
#   Once a namespace declares `labels`, the provider removes every label that it does not list,
#   including `pod-security.kubernetes.io/enforce` set by someone else. A namespace without the label
#   has its cluster's level, so a new label can lower enforcement too.
#
#   A lower enforce level is an error, and a lower audit or warn level a warning. Losing a label that
#   the cluster's own level makes up for gets a note.
# custom:
#   fix: List the label in the namespace's `labels`.
#   basis: The dropped label is recorded on a real server. The cluster's level as a fallback rests on Kubernetes' documentation.
#   limits: Where the cluster's level cannot be read, a removed label counts as a loss.
#   triggers:
#     - types: [rancher2_namespace]
#       actions: [update]
#       changed:
#         - labels.pod-security.kubernetes.io/enforce
#         - labels.pod-security.kubernetes.io/enforce-version
#         - labels.pod-security.kubernetes.io/audit
#         - labels.pod-security.kubernetes.io/warn
#       lookups: [clusters, provisioning_clusters]
#       lookups_by_id: [admission_templates]
package cattleguard.rules["namespace-pod-security-weakened"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.posture
import data.cattleguard.lib.result
import data.cattleguard.lib.rke1
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.finding(posture.severity(lost), "weakens", change, {
	"attribute": "labels",
	"summary": $"namespace {changes.name(change)}: {posture.summary(lost)}",
	"message": $"Weakens namespace {changes.name(change)}: {posture.sentence(lost)}.{_outside(change)}",
	"evidence": posture.lesser(lost),
	"fix": _fix(change),
	"cause": json.marshal(posture.keys(lost)),
	"loses": posture.keys(lost),
	"formerly": posture.former_keys(lost),
}) if {
	some change in _relabelled
	lost := _losses(change)
	count(lost) > 0
}

findings contains result.note(change, {
	"attribute": "labels",
	"summary": $"namespace {changes.name(change)} keeps its Pod Security level",
	"message": $"Namespace {changes.name(change)} keeps its Pod Security level: its cluster enforces as much as the label that goes.",
	"cause": "cluster default",
}) if {
	some change in _relabelled
	_labels(change.before).enforce in {"baseline", "restricted"}
	not _labels(change.after).enforce
	count(_losses(change)) == 0
}

unverified contains result.unverified(change, "not-on-server", reason) if {
	some change in _relabelled
	_overrides_cluster(change)
	not _cluster_psa(change.cluster)
	reason := $"the Pod Security level of cluster {change.cluster} cannot be read on this server"
}

decided contains result.ref(change) if {
	some change in input.selected
	not _overrides_cluster(change)
}

_prefix := "pod-security.kubernetes.io/"

_enforce_path := "labels.pod-security.kubernetes.io/enforce"

_relabelled := [change |
	some change in input.selected
	not changes.hidden(change, _enforce_path)
	_labels(change.before) != _labels(change.after)
]

_labels(values) := {trim_prefix(name, _prefix): level |
	some name, level in value.fields(values, "labels")
	startswith(name, _prefix)
}

_overrides_cluster(change) if {
	not _labels(change.before).enforce
	_labels(change.after).enforce != "restricted"
}

_losses(change) := posture.psa_losses(_effective(change, change.before), _effective(change, change.after), "")

_effective(change, values) := {"source": "", "exemptions": {}, "labelled": true, "defaults": defaults} if {
	defaults := object.union(_inherited(change), _labels(values))
}

_inherited(change) := psa.defaults if {
	psa := _cluster_psa(change.cluster)
	not change.id in value.items(psa, ["exemptions", "namespaces"])
} else := {}

_v2_specs := index.unique({[cluster.status.clusterName, cluster.spec] |
	some cluster in live.items("provisioning_clusters")
	cluster.spec.rkeConfig
})

_cluster_psa(id) := psa if {
	psa := posture.template(value.text(_v2_specs[id], "defaultPodSecurityAdmissionConfigurationTemplateName"))
	posture.readable(psa)
} else := psa if {
	psa := rke1.as_stored(rke1.live_spec(live.items("clusters")[id])).psa
	posture.readable(psa)
}

_outside(change) := " The label was set outside Terraform." if {
	change.drifted[_enforce_path]
} else := ""

_fix(change) := $"List these in the namespace's labels:\n\n{concat("\n", lines)}" if {
	lines := [concat(" = ", [text.hcl(name), text.hcl(level)]) |
		some name, level in change.before.labels
		startswith(name, _prefix)
	]
	count(lines) > 0
} else := "Remove the label, so that the cluster's level applies."
