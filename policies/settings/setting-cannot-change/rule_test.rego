package cattleguard.rules["setting-cannot-change_test"]

import data.cattleguard.lib.fixture

_cluster(version, before, after) := fixture.plan(
	[fixture.update(
		"rancher2_cluster_v2.prod",
		{
			"id": "fleet-default/prod",
			"name": "prod",
			"kubernetes_version": version,
			"rke_config": [{"machine_global_config": yaml.marshal(before)}],
		},
		{"rke_config": [{"machine_global_config": yaml.marshal(after)}]},
	)],
	{},
)

_rke2(before, after) := _cluster("v1.32.2+rke2r1", before, after)

cases["the network plugin changes"] := {
	"input": _rke2({"cni": "calico"}, {"cni": "cilium"}),
	"want": [["error", "its network plugin from calico to cilium"]],
}

cases["its line is lost"] := {"input": _rke2({"cni": "cilium"}, {}), "want": [["error", "from cilium to calico"]]}

cases["the defaults are written out"] := {"input": _rke2({}, {"cni": ["calico"], "cluster-cidr": "10.42.0.0/16"}), "want": []}

cases["a second stack is added"] := {
	"input": _rke2({}, {"service-cidr": "10.43.0.0/16,fd00::/112"}),
	"want": [["error", "its service network"]],
}

cases["Multus goes in front"] := {"input": _rke2({"cni": "canal"}, {"cni": "multus,canal"}), "want": [["warning", "multus,canal"]]}

cases["K3s gets another backend"] := {
	"input": _cluster("v1.32.2+k3s1", {}, {"flannel-backend": "wireguard-native"}),
	"want": [["error", "flannel-backend from vxlan to wireguard-native"]],
}

cases["K3s disables its load balancer"] := {
	"input": _cluster("v1.32.2+k3s1", {"disable": ["traefik"]}, {"disable": ["traefik", "servicelb"]}),
	"want": [["error", "servicelb"]],
}

cases["K3s disables something else"] := {"input": _cluster("v1.32.2+k3s1", {}, {"disable": ["metrics-server"]}), "want": []}

cases["a flag is written out as false"] := {"input": _rke2({}, {"disable-kube-proxy": false}), "want": []}

cases["another setting changes"] := {"input": _rke2({"cni": "cilium"}, {"cni": "cilium", "tls-san": ["a"]}), "want": []}

cases["the distribution changes"] := {
	"input": fixture.plan(
		[fixture.update(
			"rancher2_cluster_v2.prod",
			{"name": "prod", "kubernetes_version": "v1.32.2+rke2r1"},
			{"kubernetes_version": "v1.32.9+k3s1"},
		)],
		{},
	),
	"want": [["error", "its distribution from rke2 to k3s"]],
}

cases["the plugin is not known until apply"] := {"input": _rke2({}, {"cni": "(unknown)"}), "want": [], "unverified": "unknown"}
