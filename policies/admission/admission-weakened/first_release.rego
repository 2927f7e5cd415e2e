# What the first release found lost on an RKE2 or K3s cluster. The waivers stored with it were made from this, so it must not change.
#
# It compared only the template, the cluster's own admission file and the PodSecurityPolicy template. It took
# the first two from the server where it could, and let every selector count.
package cattleguard.rules["admission-weakened"].first_release

import data.cattleguard.lib.changes
import data.cattleguard.lib.posture
import data.cattleguard.lib.rke2
import data.cattleguard.lib.settings
import data.cattleguard.lib.value

losses(change) := posture.losses(before, after) if {
	now := _now(change)
	sent := _sent(change, now)
	before := _posture(now, posture.template(now.template))
	after := _posture(sent, posture.template_after(now.template, sent.template))
}

_posture(spec, psa) := {"psa": psa, "file": spec.file, "psp": spec.psp, "guards": set()}

_now(change) := _spec(template, rke2.live_configs(cluster), psp) if {
	cluster := input.live.provisioning_clusters.items[change.id]
	template := value.text(cluster.spec, "defaultPodSecurityAdmissionConfigurationTemplateName")
	psp := value.text(cluster.spec, "defaultPodSecurityPolicyTemplateName")
} else := _planned(change, "before")

_planned(change, side) := _spec(
	value.text(change[side], rke2.template_attribute),
	settings.documents(change, side),
	value.text(change[side], "default_pod_security_policy_template_name"),
)

_spec(template, configs, psp) := {"template": template, "file": max(array.concat([""], rke2.own_files(template, configs))), "psp": psp}

_sent(change, now) := object.union(sent, {"file": _file_as_written(change, sent, now)}) if sent := _planned(change, "after")

_file_as_written(change, sent, now) := now.file if {
	_unreadable(change)
} else := "" if {
	rke2.is_webhooks(sent.file)
} else := "" if {
	now.template == ""
	sent.template != ""
} else := sent.file

_unreadable(change) if null in settings.documents(change, "after")

# It did not look inside a string that is not known until apply.
_unreadable(change) if {
	some path in settings.paths
	changes.hidden(change, $"{path}.kube-apiserver-arg")
}
