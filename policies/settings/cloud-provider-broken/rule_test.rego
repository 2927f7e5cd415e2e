package cattleguard.rules["cloud-provider-broken_test"]

import data.cattleguard.lib.settings_fixture as given

_named(name) := {"cloud-provider-name": name}

_harvester := {"cloud-provider-name": "harvester", "cloud-provider-config": "secret://fleet-default:cloud"}

_in_selector := {"machine_global_config": "", "machine_selector_config": [{"config": yaml.marshal(_harvester)}]}

_external := {"cloud-provider-name": "external", "disable-cloud-controller": true}

_vsphere(keys) := json.patch(
	given.create(given.rke2_version, object.union(given.global(_named("rancher-vsphere")), {"chart_values": "(sensitive:1)"})),
	[{"op": "add", "path": $"{place}/0/outlines/after/rke_config.chart_values", "value": [keys]} |
		some place in ["/changes/rancher2_cluster_v2", "/selected"]
	],
)

cases["a bundled provider is dropped"] := {
	"input": given.rke2(_named("rancher-vsphere"), {}),
	"want": [["error", "rancher-vsphere is removed", "rancher-vsphere-csi"]],
}

cases["the name goes, and the config stays"] := {
	"input": given.rke2(_harvester, {"cloud-provider-config": "a"}),
	"want": [["error", "harvester is removed"]],
}

cases["a bundled provider is switched"] := {
	"input": given.rke2(_harvester, _named("external")),
	"want": [["error", "from harvester to external"]],
}

cases["an external provider is dropped"] := {"input": given.rke2(_named("external"), {}), "want": [["warning", "load balancers"]]}

cases["AWS is dropped"] := {"input": given.rke2(_named("aws"), {}), "want": [["warning", "names from EC2"]]}

cases["a running cluster gets a provider"] := {"input": given.rke2({}, _harvester), "want": [["warning", "provider ID"]]}

cases["the provider moves to a selector for every machine"] := {
	"input": given.update(given.rke2_version, given.global(_harvester), _in_selector),
	"want": [],
}

cases["the name is not known yet"] := {"input": given.rke2(_harvester, object.union(_harvester, _named("(unknown)"))), "want": []}

cases["Harvester has no config"] := {"input": given.new_rke2(_named("harvester")), "want": [["warning", "no cloud-provider-config"]]}

cases["the provider has yet to fill in the files"] := {
	"input": given.create(given.rke2_version, object.union(given.global(_named("harvester")), {"machine_selector_files": "(unknown)"})),
	"want": [["warning", "no cloud-provider-config"]],
}

cases["Harvester loses its config"] := {
	"input": given.rke2(_harvester, _named("harvester")),
	"want": [["warning", "no cloud-provider-config"]],
}

cases["Harvester had no config before"] := {
	"input": given.rke2(_named("harvester"), object.union(_named("harvester"), {"debug": true})),
	"want": [],
}

cases["Harvester has its config"] := {"input": given.new_rke2(_harvester), "want": []}

cases["the config is not known yet"] := {
	"input": given.new_rke2(object.union(_harvester, {"cloud-provider-config": "(unknown)"})),
	"want": [],
}

cases["a config has no name"] := {"input": given.new_rke2({"cloud-provider-config": "a"}), "want": [["error", "RKE2 stops"]]}

cases["a reference lacks its namespace"] := {
	"input": given.new_rke2(object.union(_harvester, {"cloud-provider-config": "secret://cloud"})),
	"want": [["error", "NAMESPACE:NAME"]],
}

cases["Kubernetes has lost the provider"] := {
	"input": given.new_rke2(_named("azure")),
	"want": [["error", "no cloud provider azure", "external"]],
}

cases["the name is the old one for vSphere"] := {"input": given.new_rke2(_named("vsphere")), "want": [["error", "to rancher-vsphere"]]}

cases["an old release has Azure, without its config"] := {
	"input": given.create("v1.28.9+rke2r1", given.global(_named("azure"))),
	"want": [["warning", "no cloud-provider-config"]],
}

cases["vSphere has no values"] := {"input": given.new_rke2(_named("rancher-vsphere")), "want": [["warning", "no vCenter"]]}

cases["vSphere has values only for other charts"] := {"input": _vsphere({"rke2-calico": {}}), "want": [["warning", "no vCenter"]]}

cases["vSphere has its values"] := {"input": _vsphere({"rancher-vsphere-cpi": {"vCenter": {"host": true}}}), "want": []}

cases["no controller is installed"] := {"input": given.new_rke2(_external), "want": [["warning", "no manifest"]]}

cases["a manifest may install one"] := {
	"input": given.create(given.rke2_version, object.union(given.global(_external), {"additional_manifest": "a"})),
	"want": [],
}

cases["K3s has no such setting"] := {"input": given.k3s(_named("external"), {}), "want": []}
