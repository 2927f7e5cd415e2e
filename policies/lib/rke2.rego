# Reads the admission posture of an RKE2 or K3s cluster, from the server or from a plan.
#
# While a template is named, the webhook writes its flag into kube-apiserver-arg. With none named,
# it removes that flag, even one typed by hand.
package cattleguard.lib.rke2

import data.cattleguard.lib.value

# A spec has template, file and psp.
live_spec(cluster) := _spec(
	object.get(cluster.spec, "defaultPodSecurityAdmissionConfigurationTemplateName", ""),
	array.concat(
		[config | config := cluster.spec.rkeConfig.machineGlobalConfig],
		[selector.config | some selector in cluster.spec.rkeConfig.machineSelectorConfig],
	),
	object.get(cluster.spec, "defaultPodSecurityPolicyTemplateName", ""),
)

planned_spec(values) := _spec(
	value.text(values, "default_pod_security_admission_configuration_template_name"),
	[_parsed(document) | some document in documents(values)],
	value.text(values, "default_pod_security_policy_template_name"),
)

# documents are the settings that can hold API server flags: YAML, or a map on old providers.
documents(values) := array.concat(
	[document | document := values.rke_config[0].machine_global_config],
	[selector.config | some selector in values.rke_config[0].machine_selector_config],
)

_parsed(document) := document if is_object(document)

_parsed(document) := yaml.unmarshal(document) if {
	is_string(document)
	contains(document, "admission-control-config-file")
	_is_yaml(document)
}

malformed(document) if {
	is_string(document)
	not _is_yaml(document)
}

# OPA keeps a function's answers, but not a builtin's.
_is_yaml(document) := yaml.is_valid(document)

_spec(template, configs, psp) := {"template": template, "file": max(files | {""}), "psp": psp} if {
	files := {file |
		some config in configs
		some flag in _flags(config["kube-apiserver-arg"])
		file := regex.find_all_string_submatch_n(`^-*admission-control-config-file=(.+)`, $"{flag}", 1)[0][1]
		not _webhooks_own(template, file)
	}
}

_flags(flags) := flags if {
	is_array(flags)
} else := [flags]

_webhooks_own(template, file) if {
	template != ""
	endswith(file, "/rancher-psact.yaml")
}

# as_written is a spec once the webhook has seen it. A template that is new to the cluster overrides its own file.
as_written(spec, now) := object.union(spec, {"file": ""}) if {
	true in {endswith(spec.file, "/rancher-psact.yaml"), [now.template, spec.template != ""] == ["", true]}
} else := spec
