# What each cloud provider of RKE2 needs beside its name, and whether a cluster's configuration has that.
package cattleguard.lib.cloud_providers

import data.cattleguard.lib.key_edits
import data.cattleguard.lib.settings
import data.cattleguard.lib.value

# charts are those that RKE2 installs for a provider, and uninstalls without it.
charts := {
	"harvester": ["harvester-cloud-provider", "harvester-csi-driver"],
	"ovirt": ["rke2-ovirt-csi-driver"],
	"rancher-vsphere": ["rancher-vsphere-cpi", "rancher-vsphere-csi"],
}

# is_built_in is true for a name that RKE2 hands to the kubelet, as a provider that Kubernetes itself should have.
is_built_in(name) if {
	not charts[name]
	not name in {"", "aws", "external"}
}

# name_in is the provider in a group's config, or "".
name_in(config) := value.text(config, "cloud-provider-name")

# is_complete is true if the plan shows all that the provider in a group's config needs.
is_complete(change, config) if {
	name_in(config) == "harvester"
	config["cloud-provider-config"]
	_chart_keys(change, "after")["harvester-cloud-provider"].cloudConfigPath
}

is_complete(change, config) if {
	name_in(config) == "rancher-vsphere"
	every chart in charts["rancher-vsphere"] {
		_chart_keys(change, "after")[chart].vCenter
	}
}

is_complete(change, config) if {
	name_in(config) == "aws"
	not has_no_controller(change, "after")
}

is_complete(_, config) if name_in(config) == ""

has_no_controller(change, side) if key_edits.is_on(settings.on_servers(change, side, "sure")["disable-cloud-controller"])

# lacks_values is true if a chart surely gets no values.
lacks_values(change, side, _) if _written(change, side, "chart_values") == ""

lacks_values(change, side, chart) if {
	keys := _chart_keys(change, side)
	not is_object(object.get(keys, chart, null))
}

_chart_keys(change, side) := change.outlines[side]["rke_config.chart_values"][0]

has_manifest(change, side) if _written(change, side, "additional_manifest") != ""

# A new cluster's list is unknown where the configuration leaves it out.
has_files(change, side) if count(value.items(change[side], ["rke_config", 0, "machine_selector_files"])) > 0

_written(change, side, attribute) := value.text(change[side], ["rke_config", 0, attribute])
