# Works out the admission posture of an RKE2 or K3s cluster's control plane, before and after an update.
#
# The API server reads one admission file. The first of these that a node has is in force: the
# cluster's own file, the template, pod-security-admission-config-file, and the CIS profile.
package cattleguard.lib.rke2

import data.cattleguard.lib.index
import data.cattleguard.lib.posture
import data.cattleguard.lib.release
import data.cattleguard.lib.settings
import data.cattleguard.lib.value
import data.cattleguard.lib.version

template_attribute := "default_pod_security_admission_configuration_template_name"

# postures compares both sides under one reading of the selectors; see settings.on_servers.
postures(change, reading) := {
	"before": _posture(change, now, posture.template(now.template)),
	"after": _posture(change, sent, posture.template_after(now.template, sent.template)),
	"template": now.template,
	"bypassed": sent.bypassed,
} if {
	now := _now(change, reading)
	sent := _sent(change, reading, now)
}

# A spec has the template's name, the servers' config, their own admission file, and whether a
# selector's kube-apiserver-arg has replaced the global one, where the webhook puts the template's flag.
_planned(change, side, reading) := {
	"template": template,
	"psp": value.text(change[side], "default_pod_security_policy_template_name"),
	"config": config,
	"file": _own_file(template, [config]),
	"bypassed": _bypassed(change, side, reading),
} if {
	template := value.text(change[side], template_attribute)
	config := object.remove(settings.on_servers(change, side, reading), _dropped(change, side))
}

_dropped(change, side) := {"pod-security-admission-config-file"} if {
	release.drops(release.version(change, side), "pod-security-admission-config-file")
} else := set()

_bypassed(change, side, reading) := _replaces_flags([selector.config | some selector in settings.server_selectors(change, side, reading)])

default _replaces_flags(_) := false

_replaces_flags(selected_configs) if {
	some config in selected_configs
	config["kube-apiserver-arg"] != null
	not has_webhooks_flag(config)
}

has_webhooks_flag(config) if {
	some file in settings.flag(config, "admission-control-config-file")
	is_webhooks(file)
}

is_webhooks(file) if endswith(file, "/rancher-psact.yaml")

_own_file(template, configs) := array.reverse(array.concat([""], own_files(template, configs)))[0]

# own_files lists the admission files that configs name. Without a template, even the webhook's path is the cluster's own.
own_files(template, configs) := [file |
	some config in configs
	some file in settings.flag(config, "admission-control-config-file")
	not _from_template(template, file)
]

_from_template(template, file) if {
	template != ""
	is_webhooks(file)
}

# The plan's word on the template can be false, and after a change in Rancher so can the rest.
_now(change, reading) := object.union_n([planned, names, _since_plan(change, cluster, names.template)]) if {
	cluster := input.live.provisioning_clusters.items[change.id]
	planned := _planned(change, "before", reading)
	names := {
		"template": value.text(cluster.spec, "defaultPodSecurityAdmissionConfigurationTemplateName"),
		"psp": value.text(cluster.spec, "defaultPodSecurityPolicyTemplateName"),
	}
} else := _planned(change, "before", reading)

_since_plan(change, cluster, _) := {} if {
	cluster.metadata.resourceVersion == change.before.resource_version
}

_since_plan(change, cluster, template) := {"file": _own_file(template, configs), "config": _profile(configs)} if {
	not cluster.metadata.resourceVersion == change.before.resource_version
	configs := live_configs(cluster)
}

# live_posture has the Pod Security settings and the admission file of a cluster that is in no plan.
live_posture(cluster) := {"psa": _pod_security(spec, posture.template(template), {"PodSecurity"}), "file": file} if {
	template := value.text(cluster.spec, "defaultPodSecurityAdmissionConfigurationTemplateName")
	configs := live_configs(cluster)
	file := _own_file(template, configs)
	spec := {"template": template, "config": _profile(configs), "bypassed": _replaces_flags(array.slice(configs, 1, count(configs)))}
}

_profile(configs) := index.unique_last([["profile", config.profile] | some config in configs])

# live_configs lists what the server has of a cluster's global config, and then of each selector's.
live_configs(cluster) := array.concat(
	[value.fields(cluster.spec, ["rkeConfig", "machineGlobalConfig"])],
	[selector.config | some selector in cluster.spec.rkeConfig.machineSelectorConfig],
)

# What cannot be read is taken to stay; the check reports it as unverified.
_sent(change, reading, now) := object.union(now, object.filter(_planned(change, "after", reading), ["template", "psp"])) if {
	_unreadable(change)
} else := object.union(object.remove(sent, ["config"]), {"config": config, "file": _file_as_written(sent, now)}) if {
	sent := _planned(change, "after", reading)
	unknown := {key |
		some key, setting in sent.config
		setting == "(unknown)"
	}
	config := object.union(object.remove(sent.config, unknown), object.filter(now.config, unknown))
}

_unreadable(change) if null in settings.documents(change, "after")

_unreadable(change) if {
	some document in settings.documents(change, "after")
	document["kube-apiserver-arg"] == "(unknown)"
}

# With no template named, the webhook removes its flag, even one typed by hand.
_file_as_written(sent, now) := "" if {
	is_webhooks(sent.file)
} else := "" if {
	now.template == ""
	sent.template != ""
	template_overrides_file
} else := sent.file

# Later webhooks put their flag first, so that the cluster's own wins.
template_overrides_file if version.parts(input.server.version) < [2, 12, 3]

_posture(change, spec, template) := {
	"psa": _pod_security(spec, template, guards),
	"file": spec.file,
	"psp": spec.psp,
	"guards": guards,
} if {
	guards := union({_plugins(spec.config), _audit(spec.config), _encryption(change, spec.config), _authentication(spec.config)})
}

_pod_security(spec, template, guards) := posture.no_psa if {
	not "PodSecurity" in guards
} else := template if {
	spec.template != ""
	not spec.bypassed
} else := {"source": $"file {file}", "name": file} if {
	file := value.text(spec.config, "pod-security-admission-config-file")
	file != ""
} else := cis if {
	uses_cis(spec.config)
} else := posture.no_psa

uses_cis(config) if startswith(value.text(config, "profile"), "cis")

# cis is what RKE2 enforces under its CIS profile.
cis := {
	"source": "the CIS profile",
	"defaults": {"enforce": "restricted", "audit": "restricted", "warn": "restricted"},
	"exemptions": {"namespaces": ["kube-system", "tigera-operator", "cis-operator-system", "compliance-operator-system"]},
}

_plugins(config) := (default_plugins | plugins_in(config, "enable")) - plugins_in(config, "disable")

plugins_in(config, verb) := {name | some name in settings.words(settings.flag(config, $"{verb}-admission-plugins"))} - {"(unknown)"}

# default_plugins are on in Kubernetes 1.34 unless they are disabled. Both distributions add NodeRestriction.
default_plugins := {
	"CertificateApproval", "CertificateSigning", "CertificateSubjectRestriction", "ClusterTrustBundleAttest",
	"DefaultIngressClass", "DefaultStorageClass", "DefaultTolerationSeconds", "LimitRanger", "MutatingAdmissionPolicy",
	"MutatingAdmissionWebhook", "NamespaceLifecycle", "NodeRestriction", "PersistentVolumeClaimResize", "PodSecurity",
	"PodTopologyLabels", "Priority", "ResourceQuota", "RuntimeClass", "ServiceAccount", "StorageObjectInUseProtection",
	"TaintNodesByCondition", "ValidatingAdmissionPolicy", "ValidatingAdmissionWebhook",
}

# The CIS profile alone logs nothing.
_audit(config) := {"audit-log"} if {
	policy := value.text(config, "audit-policy-file")
	policy != ""
	not _logs_nothing(policy)
} else := {"audit-log"} if {
	count(settings.flag(config, "audit-policy-file")) > 0
} else := set()

_logs_nothing(policy) if {
	yaml.is_valid(policy)
	{rule.level | some rule in yaml.unmarshal(policy).rules} == {"None"}
}

# RKE2 encrypts whatever the key says.
_encryption(change, config) := {"secrets-encryption"} if {
	settings.distribution(change.before) == "rke2"
} else := {"secrets-encryption"} if {
	settings.is_on(config["secrets-encryption"])
} else := set()

_authentication(config) := _anonymous(config) | _authorizers(config)

_anonymous(config) := set() if {
	lower(array.reverse(settings.flag(config, "anonymous-auth"))[0]) in {"true", "t", "1"}
} else := {"no-anonymous"}

_authorizers(config) := set() if {
	"AlwaysAllow" in settings.words(settings.flag(config, "authorization-mode"))
} else := {"authorization"}
