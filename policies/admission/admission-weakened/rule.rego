# METADATA
# title: A cluster's admission control is weakened
# description: |
#   The rule compares the admission control that a cluster has before and after the apply. It reads the first from
#   Rancher, if it can. It works out the second from the plan, and from the settings that Rancher's webhook puts back.
#
#   | Change | Severity |
#   |-|-|
#   | Pod Security enforcement is lowered or removed: inline, by template name, or by a move to another revision | error |
#   | An admission plugin, the audit log, the event rate limit, secrets encryption or PodSecurityPolicy goes | error |
#   | Anonymous requests are let in, or `AlwaysAllow` becomes an authorization mode | error |
#   | The cluster's own `admission-control-config-file` flag goes | error |
#   | A new exemption, a lower audit or warn level, an older standard, or another admission file | warning |
#   | The plan removes an RKE1 cluster's Pod Security settings, which the webhook will put back | note |
#
#   On RKE2 and K3s the first of these sets Pod Security: the cluster's own admission file, the
#   template, `pod-security-admission-config-file`, the CIS profile. A selector's `kube-apiserver-arg`
#   replaces the global list, and with it the template. Moving a setting, or writing out a default, is no change.
#   Rancher passes `pod-security-admission-config-file` to the nodes only in some releases; in the others it sets nothing.
#
#   Any update of a `rancher2_cluster_v2` clears a template that the configuration lacks, even if the plan does not show
#   that. The plan cannot show it if the template was chosen in the UI after the plan was made, or if the provider is
#   3.0.2 or older.
# custom:
#   fix: Restore the setting. Where it was made outside Terraform, the finding gives the line that adopts it.
#   basis: |
#     Recorded on a real server, except for PodSecurityPolicy and what the nodes make of their settings, which rest on
#     reading source. A setting that a new revision leaves out is reported as lost. That also rests on reading source,
#     and Rancher may in fact keep the setting.
#   limits: |
#     Admission files on the nodes, custom PodSecurityPolicy templates and answers to template questions cannot be
#     compared; a change to them is unverified. Of an audit policy, the rule sees only whether it logs anything. Rate
#     limits are not compared. If a selector may or may not match a server, the rule considers both cases.
#   supersedes: [set-in-rancher-erased]
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       reads:
#         - default_pod_security_admission_configuration_template_name
#         - default_pod_security_policy_template_name
#         - rke_config.machine_global_config.kube-apiserver-arg
#         - rke_config.machine_global_config.profile
#         - rke_config.machine_global_config.pod-security-admission-config-file
#         - rke_config.machine_global_config.audit-policy-file
#         - rke_config.machine_global_config.secrets-encryption
#         - rke_config.machine_selector_config.config.kube-apiserver-arg
#         - rke_config.machine_selector_config.config.profile
#         - rke_config.machine_selector_config.config.pod-security-admission-config-file
#         - rke_config.machine_selector_config.config.audit-policy-file
#         - rke_config.machine_selector_config.config.secrets-encryption
#         - rke_config.machine_selector_config.machine_label_selector
#       subject: provisioning_clusters
#       lookups_by_id: [admission_templates]
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - rke_config.machine_global_config.pod-security-admission-config-file
#         - rke_config.machine_selector_config.config.pod-security-admission-config-file
#       reads: []
#       lookups: [releases]
#       later: true
#     - types: [rancher2_cluster]
#       actions: [update]
#       has: [rke_config, cluster_template_revision_id, default_pod_security_admission_configuration_template_name]
#       reads:
#         - cluster_template_revision_id
#         - default_pod_security_admission_configuration_template_name
#         - default_pod_security_policy_template_id
#         - rke_config.services.kube_api.admission_configuration
#         - rke_config.services.kube_api.audit_log.enabled
#         - rke_config.services.kube_api.event_rate_limit.enabled
#         - rke_config.services.kube_api.secrets_encryption_config.enabled
#         - rke_config.services.kube_api.pod_security_policy
#         - rke_config.services.kube_api.extra_args.admission-control-config-file
#       subject: clusters
#       lookups_by_id: [admission_templates]
#     - types: [rancher2_cluster]
#       actions: [update]
#       has: [cluster_template_revision_id]
#       lookups_by_id: [revisions]
#     - types: [rancher2_project]
#       actions: [update]
#       changed: [pod_security_policy_template_id]
package cattleguard.rules["admission-weakened"]

import data.cattleguard.lib.adoption
import data.cattleguard.lib.changes
import data.cattleguard.lib.posture
import data.cattleguard.lib.result
import data.cattleguard.lib.rke1
import data.cattleguard.lib.rke1_update
import data.cattleguard.lib.rke2
import data.cattleguard.lib.settings
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.rules["admission-weakened"].first_release
import data.cattleguard.rules["admission-weakened"].flag_evidence

findings contains result.finding(posture.severity(lost), "weakens", change, {
	"attribute": _attribute(change, both),
	"summary": _summary(change, lost),
	"message": $"Weakens {_noun(change)} {changes.name(change)}: {posture.sentence(lost)}.{_outside(change, both)}",
	"evidence": array.concat(posture.lesser(lost), flag_evidence.lines(change, both)),
	"fix": _fix(change, both),
	"cause": json.marshal(posture.keys(lost)),
	"size": result.whole_cluster,
	"loses": posture.keys(lost),
	"formerly": posture.former_keys(_lost_in_first_release(change, lost)),
}) if {
	some [change, both] in _compared
	lost := posture.losses(both.before, both.after)
	count(lost) > 0
}

findings contains result.note(change, {
	"summary": $"keeps Pod Security template {template}",
	"message": $"The plan removes the settings of Pod Security template {template}, but Rancher's webhook puts them back.",
	"cause": "webhook",
}) if {
	some change in input.selected
	change.changed.rke_config
	template := change.after[_name]
	template == change.before[_name]
	_drops_generated(change)
	not template in {null, ""}
}

unverified contains result.unverified(change, "unreadable", posture.doubt(both.before, both.after)) if {
	some [change, both] in _compared
}

unverified contains result.unverified(change, "unreadable", "the machine settings in rke_config are not valid YAML") if {
	some change in _selected("rancher2_cluster_v2")
	_malformed(change)
}

unverified contains result.unverified(change, "unknown", $"the API server's {name} is not known until apply") if {
	some change in _selected("rancher2_cluster_v2")
	settings.are_edited(change)
	some document in settings.documents(change, "after")
	some name in ["enable-admission-plugins", "disable-admission-plugins", "anonymous-auth", "authorization-mode"]
	"(unknown)" in settings.flag(document, name)
}

unverified contains result.unverified(change, "partial", $"revision {id} cannot be read") if {
	some change in _selected("rancher2_cluster")
	change.changed.cluster_template_revision_id
	some id in ({rke1_update.current_revision(change), value.text(change.after, "cluster_template_revision_id")} - {""})
	not rke1.revision(id)
}

unverified contains result.unverified(change, "unreadable", "an answer that sets admission control changes") if {
	some change in _selected("rancher2_cluster")
	some path, _ in change.changed
	regex.match(`(?i)^cluster_template_answers\..*(kubeApi|PodSecurity)`, path)
}

_name := "default_pod_security_admission_configuration_template_name"

_selected(type) := [change |
	some change in input.selected
	change.type == type
]

_compared contains [change, rke1_update.postures(change)] if {
	some change in _selected("rancher2_cluster")
	rke1.is_provisioned(change)
}

_compared contains [change, _worse(change)] if {
	some change in _selected("rancher2_cluster_v2")
	not _untouched(change)
}

_compared contains [change, {"before": _psp(change.before), "after": _psp(change.after), "template": ""}] if {
	some change in _selected("rancher2_project")
}

_lost_in_first_release(change, lost) := first_release.losses(change) if {
	change.type == "rancher2_cluster_v2"
} else := lost

_psp(project) := object.union(posture.none, {"psp": value.text(project, "pod_security_policy_template_id")})

# The usual update: the same template, and the same settings, whatever else changes.
_untouched(change) if {
	cluster := input.live.provisioning_clusters.items[change.id]
	cluster.metadata.resourceVersion == change.before.resource_version
	value.text(cluster.spec, "defaultPodSecurityAdmissionConfigurationTemplateName") == value.text(change.after, _name)
	not cluster.spec.defaultPodSecurityPolicyTemplateName
	not change.changed["rke_config.machine_global_config"]
	not change.changed["rke_config.machine_selector_config"]
}

# Without selectors there is only one reading.
_worse(change) := rke2.postures(change, "sure") if {
	settings.selectors(change, "before") == []
	settings.selectors(change, "after") == []
} else := possible if {
	possible := rke2.postures(change, "possible")
	sure := rke2.postures(change, "sure")
	count(posture.losses(possible.before, possible.after)) >= count(posture.losses(sure.before, sure.after))
} else := rke2.postures(change, "sure")

_malformed(change) if {
	some path in ["rke_config.machine_global_config", "rke_config.machine_selector_config"]
	change.changed[path]
	some side in ["before", "after"]
	settings.malformed(change, side)
}

_drops_generated(change) if {
	change.changed["rke_config.services.kube_api.admission_configuration"]
	change.after.rke_config[0].services[0].kube_api[0].admission_configuration == []
}

_summary(change, lost) := $"project {changes.name(change)}: {posture.summary(lost)}" if {
	change.type == "rancher2_project"
} else := posture.summary(lost)

_noun(change) := trim_suffix(trim_prefix(change.type, "rancher2_"), "_v2")

_loses_template(change, both) if not both.template in {"", value.text(change.after, _name)}

_attribute(change, both) := "cluster_template_revision_id" if {
	both.revision
} else := _name if {
	change.changed[_name]
} else := "pod_security_policy_template_id" if {
	change.type == "rancher2_project"
} else := "rke_config.machine_selector_config" if {
	change.changed["rke_config.machine_selector_config"]
	not change.changed["rke_config.machine_global_config"]
} else := "rke_config.machine_global_config" if {
	change.type == "rancher2_cluster_v2"
	not _loses_template(change, both)
} else := "rke_config.services.kube_api.admission_configuration" if {
	change.type == "rancher2_cluster"
} else := _name

_outside(change, both) := " The template was chosen outside Terraform, and the plan does not show that it goes." if {
	change.type == "rancher2_cluster_v2"
	_loses_template(change, both)
	value.text(change.before, _name) != both.template
} else := " The template was chosen outside Terraform." if {
	change.changed[_name]
	change.drifted[_name]
} else := " The profile was chosen outside Terraform." if {
	_drops_outside_profile(change)
} else := " A selector's kube-apiserver-arg replaces the global list whole." if {
	_selector_replaces_flags(change, both)
} else := ""

_drops_outside_profile(change) if {
	some path in settings.paths
	change.changed[$"{path}.profile"]
	change.drifted[$"{path}.profile"]
}

_selector_replaces_flags(change, both) if {
	both.bypassed
	change.changed["rke_config.machine_selector_config"]
}

_fix(change, both) := "Add a revision that keeps these settings, and move the cluster to that one." if {
	both.revision
} else := $"Upgrade the provider to 3.1.0 or later, and name the template in the cluster's block:\n\n{line}" if {
	change.type == "rancher2_cluster_v2"
	not _name in object.keys(change.before)
	line := $"{_name} = {text.hcl(value.first([both.template, "NAME"]))}"
} else := $"Keep the template by naming it in the cluster's block:\n\n{_name} = {text.hcl(both.template)}" if {
	_loses_template(change, both)
	both.before.psa != both.after.psa
} else := $"Adopt the profile, inside rke_config:\n\n{adoption.selector({"profile": "cis", "protect-kernel-defaults": true})}" if {
	_drops_outside_profile(change)
} else := "Put these flags in machine_global_config, beside the others and the template's, and not in a selector." if {
	_selector_replaces_flags(change, both)
} else := $"Keep this in kube-apiserver-arg:\n\n- admission-control-config-file={both.before.file}" if {
	both.before.file != ""
	both.before.file != both.after.file
	change.type == "rancher2_cluster_v2"
} else := $"Restore the settings. This prints their old values:\n\nterraform state show {text.shell(change.address)}"
