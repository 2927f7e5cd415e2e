# What the cloud provider of a group of machines needs, and does not get.
package cattleguard.rules["cloud-provider-broken"].needs

import data.cattleguard.lib.cloud_providers
import data.cattleguard.lib.key_edits
import data.cattleguard.lib.nearest
import data.cattleguard.lib.release
import data.cattleguard.lib.settings
import data.cattleguard.lib.value
import data.cattleguard.lib.version

# unmet has at most one fault, since the first hides the others.
unmet(change, side, group) := {object.union({"key": "cloud-provider-name"}, _fault(change, side, config)) |
	config := key_edits.config(change, side, group)
	not value.opaque(cloud_providers.name_in(config))
}

_fault(change, side, config) := _nameless if {
	config["cloud-provider-config"]
	not _is_given(change, side, "cloud-provider-name")
} else := _bad_reference if {
	reference := value.text(config, "cloud-provider-config")
	startswith(reference, "secret://")
	not regex.match(`^secret://[^:]+:[^:]+$`, reference)
} else := _unknown(name) if {
	name := cloud_providers.name_in(config)
	cloud_providers.is_built_in(name)
	version.parts(release.version(change, side)) >= object.get({"gce": [1, 31]}, name, [1, 30])
	not _kubelet_is_told_otherwise(config)
} else := _without_config(name) if {
	name := cloud_providers.name_in(config)
	name in {"azure", "harvester"}
	not _is_given(change, side, "cloud-provider-config")
	not cloud_providers.has_files(change, side)
	not _kubelet_is_told_otherwise(config)
} else := _without_vcenter if {
	cloud_providers.name_in(config) == "rancher-vsphere"
	cloud_providers.lacks_values(change, side, "rancher-vsphere-cpi")
	not _may_install_more(change, side)
} else := _without_controller(name) if {
	name := cloud_providers.name_in(config)
	name in {"aws", "external"}
	cloud_providers.has_no_controller(change, side)
	not _may_install_more(change, side)
}

# Selectors may overlap, so a key in any of them may be the one that a machine gets.
_is_given(change, side, key) if count(settings.values_of(change, side, key) - value.blanks) > 0

_kubelet_is_told_otherwise(config) if {
	some flag in settings.as_list(config["kubelet-arg"])
	regex.match(`^-*cloud-provider=external$|^\(unknown\)$`, $"{flag}")
}

_may_install_more(change, side) if cloud_providers.has_manifest(change, side)

_may_install_more(change, side) if cloud_providers.has_files(change, side)

_nameless := {
	"key": "cloud-provider-config",
	"severity": "error",
	"loses": "no name",
	"summary": "RKE2 stops: cloud-provider-config needs cloud-provider-name",
	"why": "RKE2 does not start with cloud-provider-config and no cloud-provider-name",
	"fix": "Name the provider in cloud-provider-name, or remove cloud-provider-config.",
}

_bad_reference := {
	"key": "cloud-provider-config",
	"severity": "error",
	"loses": "reference",
	"summary": "its cloud-provider-config names no secret",
	"why": "Rancher cannot read the secret's name in cloud-provider-config, and sends the nodes no more settings",
	"fix": "Write it as secret://NAMESPACE:NAME.",
}

_unknown(name) := {
	"severity": "error",
	"loses": ["no such provider", name],
	"summary": $"the kubelet stops: there is no cloud provider {name}",
	"why": $"the kubelet does not start with cloud-provider-name {name}, since this version of Kubernetes has no such provider",
	"fix": _instead(name),
}

_instead(name) := $"Set cloud-provider-name to {real}." if {
	real := nearest.name(name, object.keys(cloud_providers.charts) | {"aws", "external"})
} else := "Set cloud-provider-name to external, and install the cloud's own controller with additional_manifest."

_without_config(name) := {
	"severity": "warning",
	"loses": ["no config", name],
	"summary": $"cloud provider {name} has no cloud-provider-config",
	"why": $"cloud provider {name} cannot sign in without cloud-provider-config, so new nodes take no pods",
	"fix": "Put cloud-provider-config beside cloud-provider-name. If the machines get that file in another way, waive this finding.",
}

_without_vcenter := {
	"severity": "warning",
	"loses": ["no values", "rancher-vsphere"],
	"summary": "cloud provider rancher-vsphere has no vCenter",
	"why": "chart_values has nothing for rancher-vsphere-cpi, so the provider knows no vCenter, and new nodes take no pods",
	"fix": "Give rancher-vsphere-cpi and rancher-vsphere-csi their vCenter in chart_values.",
}

_without_controller(name) := {
	"severity": "warning",
	"loses": ["no controller", name],
	"summary": $"cloud provider {name} has no controller",
	"why": $"cloud-provider-name is {name} and RKE2's own cloud controller is disabled, but no manifest installs another",
	"fix": "Install the cloud's controller with additional_manifest. If it comes in another way, waive this finding.",
}
