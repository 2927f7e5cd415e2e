package cattleguard.rules["chart-values-ignored_test"]

import data.cattleguard.lib.charts_fixture as given
import data.cattleguard.lib.settings_fixture

_cilium := {"cni": "cilium"}

_some := {"replicas": 2}

_tuning := {"MTU": 1400, "debug": {"enabled": true}}

cases["a chart's values lose their indentation"] := {
	"input": given.rke2(_cilium, {"rke2-cilium": _tuning}, object.union({"rke2-cilium": null}, _tuning)),
	"want": [["warning", "gets MTU and debug", "No chart can be called MTU", "below rke2-cilium"]],
}

cases["a new cluster has a chart's section at the top"] := {
	"input": given.new_rke2({}, {"controller": _some}),
	"want": [["warning", "below rke2-ingress-nginx"]],
}

cases["a key holds no mapping"] := {"input": given.rke2({}, {}, {"replicas": 2}), "want": [["warning", "such as rke2-calico"]]}

cases["a stray key stays as it was"] := {"input": given.rke2({}, {"MTU": 1}, {"MTU": 1, "rke2-coredns": _some}), "want": []}

cases["a stray key goes"] := {"input": given.rke2({}, {"MTU": 1}, {}), "want": []}

cases["the values are for another network plugin"] := {
	"input": given.rke2({}, {}, {"rke2-cilium": _some}),
	"want": [["warning", "rke2-cilium do nothing", "its cni is calico"]],
}

cases["another plugin has an empty entry"] := {"input": given.new_rke2(_cilium, {"rke2-calico": {}, "rke2-canal": null}), "want": []}

cases["Multus runs beside the plugin"] := {
	"input": given.new_rke2({"cni": "multus,cilium"}, {"rke2-multus": _some, "rke2-cilium": _some}),
	"want": [],
}

cases["the plugin is not known yet"] := {"input": given.new_rke2({"cni": "(unknown)"}, {"rke2-cilium": _some}), "want": []}

cases["the chart is disabled"] := {
	"input": given.rke2({"disable": ["rke2-ingress-nginx"]}, {}, {"rke2-ingress-nginx": _some}),
	"want": [["warning", "disable lists it"]],
}

cases["the values are for another ingress controller"] := {
	"input": given.rke2({}, {}, {"rke2-traefik": _some}),
	"want": [["warning", "its ingress controller is ingress-nginx"]],
}

cases["the default ingress controller depends on the cluster's age"] := {
	"input": settings_fixture.update("v1.36.1+rke2r1", given.block({}, {}), given.block({}, {"rke2-traefik": _some})),
	"want": [],
}

cases["the values are for another cloud provider"] := {
	"input": given.rke2({}, {}, {"rancher-vsphere-csi": _some}),
	"want": [["warning", "is not rancher-vsphere"]],
}

cases["the cloud provider is named in a selector"] := {
	"input": settings_fixture.create(settings_fixture.rke2_version, object.union(
		given.block({}, {"harvester-cloud-provider": _some}),
		{"machine_selector_config": [{"config": "cloud-provider-name: harvester"}]},
	)),
	"want": [],
}

cases["K3s gets the values of RKE2"] := {"input": given.k3s({}, {}, {"rke2-traefik": _some}), "want": [["warning", "K3s does not have"]]}

cases["K3s has no chart for CoreDNS"] := {"input": given.k3s({}, {}, {"coredns": _some}), "want": [["warning", "with Helm"]]}

cases["K3s runs Traefik"] := {"input": given.k3s({}, {}, {"traefik": _some}), "want": []}

cases["the name lacks its prefix"] := {"input": given.rke2(_cilium, {}, {"cilium": _some}), "want": [["warning", "to rke2-cilium"]]}

cases["the name is misspelt"] := {"input": given.rke2(_cilium, {}, {"rke2-cillium": _some}), "want": [["warning", "to rke2-cilium"]]}

cases["a cluster with no plugin installs its own"] := {"input": given.rke2({"cni": "none"}, {}, {"cilium": _some}), "want": []}

cases["a chart may be made elsewhere"] := {
	"input": given.rke2({}, {}, {"cert-manager": _some, "rke2-ingress-nginx-internal": _some}),
	"want": [],
}

cases["the manifest has a HelmChart of that name"] := {
	"input": settings_fixture.create(
		settings_fixture.rke2_version,
		given.with_manifest(given.block({}, {"rancher-vsphere-csi": _some}), "HelmChart", "rancher-vsphere-csi", {}),
	),
	"want": [],
}

cases["a key is written as for --set"] := {
	"input": given.plugin("cilium", {}, {"hubble.enabled": true}),
	"want": [["warning", "hubble.enabled as nested keys"]],
}

cases["an annotation has dots"] := {"input": given.plugin("cilium", {}, {"podAnnotations": {"a.test/b": true}}), "want": []}
