# Reads the admission posture of an RKE1 cluster or revision, from the server or from a plan.
package cattleguard.lib.rke1

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.posture
import data.cattleguard.lib.value

template_attribute := "default_pod_security_admission_configuration_template_name"

# is_provisioned is not true of an imported or hosted cluster. Rancher stores a template's name on one, but nothing enforces it.
is_provisioned(change) if value.items(change.before, "rke_config") != []

is_provisioned(change) if value.text(change.before, "cluster_template_revision_id") != ""

# A spec has what both sources share: template, plugins (name to configuration), file, guards and psp.
live_spec(cluster) := {
	"template": value.text(cluster, "defaultPodSecurityAdmissionConfigurationTemplateName"),
	"plugins": _by_name([[plugin.name, value.fields(plugin, "configuration")] | some plugin in api.admissionConfiguration.plugins]),
	"file": value.text(api, ["extraArgs", "admission-control-config-file"]),
	# regal ignore:superfluous-object-get
	"guards": {guard |
		some guard, path in _live_guards
		object.get(api, path, false) == true
	},
	"psp": value.text(cluster, "defaultPodSecurityPolicyTemplateId"),
	"version": value.text(cluster, ["rancherKubernetesEngineConfig", "kubernetesVersion"]),
} if {
	api := value.fields(cluster, ["rancherKubernetesEngineConfig", "services", "kubeApi"])
}

# Of two plugins with one name, Kubernetes reads the first.
_by_name(plugins) := index.unique_last(array.reverse(plugins))

_live_guards := {
	"audit-log": ["auditLog", "enabled"],
	"EventRateLimit": ["eventRateLimit", "enabled"],
	"secrets-encryption": ["secretsEncryptionConfig", "enabled"],
	"PodSecurityPolicy": ["podSecurityPolicy"],
}

# A guard that is not known until apply counts as on; the check reports it as unverified.
planned_spec(values) := {
	"template": value.text(values, template_attribute),
	"plugins": _by_name([[plugin.name, _parsed(plugin)] | some plugin in _plugins(api)]),
	"file": value.text(api, ["extra_args", "admission-control-config-file"]),
	"guards": {guard |
		some guard, path in _planned_guards
		_on(api, path)
	},
	"psp": value.text(values, "default_pod_security_policy_template_id"),
	"version": value.text(values, ["rke_config", 0, "kubernetes_version"]),
} if {
	api := value.fields(values, ["rke_config", 0, "services", 0, "kube_api", 0])
}

_planned_guards := {
	"audit-log": ["audit_log", 0, "enabled"],
	"EventRateLimit": ["event_rate_limit", 0, "enabled"],
	"secrets-encryption": ["secrets_encryption_config", 0, "enabled"],
	"PodSecurityPolicy": ["pod_security_policy"],
}

_on(api, path) if not object.get(api, path, false) in value.blanks

_on(api, path) if api[path[0]] == "(unknown)"

# Up to provider 3.0.2 the setting is a map of strings, with any plugins as one of them.
_plugins(api) := yaml.unmarshal(api.admission_configuration.plugins) if {
	yaml.is_valid(api.admission_configuration.plugins)
} else := [{"name": "PodSecurity", "configuration": "(unreadable)"}] if {
	is_string(api.admission_configuration.plugins)
} else := value.items(api, ["admission_configuration", 0, "plugins"])

# _parsed is a plugin's configuration, or a string where that is not a YAML document.
_parsed(plugin) := plugin.configuration if {
	is_object(plugin.configuration)
} else := parsed if {
	yaml.is_valid(plugin.configuration)
	parsed := yaml.unmarshal(plugin.configuration)
	is_object(parsed)
} else := $"{object.get(plugin, "configuration", "")}{value.text(plugin, "path")}"

# revision is a revision's spec, from the server or else from a template in the plan.
revision(id) := live_spec(input.live.revisions.items[id].clusterConfig)

revision(id) := planned_spec(value.fields(planned_rows[id], ["cluster_config", 0])) if {
	not input.live.revisions.items[id].clusterConfig
}

planned_rows := index.unique({[row.id, object.union(row, {"cluster_template_id": change.id})] |
	some change in changes.of("rancher2_cluster_template")
	some row in change.before.template_revisions
})

# as_stored is the posture that a spec has now.
as_stored(spec) := _posture(spec, _inline(spec)) if {
	spec.plugins.PodSecurity
} else := _posture(spec, posture.template(spec.template))

# as_written is the posture once the webhook has put the template's plugin in.
as_written(spec, template) := _posture(spec, template) if {
	spec.template != ""
} else := _posture(spec, _inline(spec))

_inline(spec) := posture.from_configuration(source, spec.plugins.PodSecurity) if {
	is_object(spec.plugins.PodSecurity)
	source := trim_suffix($"template {spec.template}", "template ")
} else := {"source": "the PodSecurity plugin's configuration", "text": spec.plugins.PodSecurity} if {
	spec.plugins.PodSecurity
} else := posture.no_psa

_posture(spec, psa) := {"psa": psa, "file": spec.file, "psp": spec.psp, "guards": (spec.guards | plugins)} if {
	plugins := object.keys(spec.plugins) - {"PodSecurity"}
}
