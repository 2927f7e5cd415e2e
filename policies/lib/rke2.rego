# Reads the admission posture of an RKE2 or K3s cluster, from the server or from a plan.
#
# While a template is named, the webhook writes its flag into kube-apiserver-arg. With none named,
# it removes that flag, even one typed by hand.
package cattleguard.lib.rke2

import data.cattleguard.lib.settings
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

planned_spec(change, side) := _spec(
	value.text(change[side], "default_pod_security_admission_configuration_template_name"),
	settings.documents(change, side),
	value.text(change[side], "default_pod_security_policy_template_name"),
)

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
	endswith(spec.file, "/rancher-psact.yaml")
} else := object.union(spec, {"file": ""}) if {
	now.template == ""
	spec.template != ""
} else := spec
