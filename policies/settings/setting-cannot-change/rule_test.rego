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
	"want": [["error", "its network plugin from calico to cilium", "cannot change cni from calico to cilium"]],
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

_move(from, to, before, after) := fixture.plan(
	[fixture.update(
		"rancher2_cluster_v2.prod",
		{"name": "prod", "kubernetes_version": from, "rke_config": [{"machine_global_config": before}]},
		{"kubernetes_version": to, "rke_config": [{"machine_global_config": after}]},
	)],
	{},
)

cases["a move to K3s drops the line for the network plugin"] := {
	"input": _move("v1.32.2+rke2r1", "v1.32.2+k3s1", "cni: cilium", ""),
	"want": [["error", "cannot change its distribution from rke2 to k3s. Rancher would install K3s"]],
}

cases["a move to RKE2 drops the line for the backend"] := {
	"input": _move("v1.32.2+k3s1", "v1.32.2+rke2r1", "flannel-backend: host-gw", "cni: canal"),
	"want": [["error", "cannot change its distribution from k3s to rke2. Rancher would install RKE2"]],
}

cases["data-dir never reaches the nodes"] := {"input": _rke2({}, {"data-dir": "/srv/rke2"}), "want": []}

cases["data-dir is not known until apply"] := {"input": _rke2({}, {"data-dir": "(unknown)"}), "want": []}

_masquerade := _cluster("v1.32.2+k3s1", {}, {"flannel-ipv6-masq": true})

_listed(given, keys) := fixture.plan(
	given.changes.rancher2_cluster_v2,
	{"releases/k3s": {"v1.32.2+k3s1": {"serverArgs": keys, "agentArgs": ["debug"]}}},
)

cases["the release passes a key that must match"] := {
	"input": _listed(_masquerade, ["flannel-ipv6-masq"]),
	"want": [["error", "flannel-ipv6-masq from unset to true"]],
}

cases["the release drops a key that must match"] := {"input": _listed(_masquerade, ["disable"]), "want": []}

cases["the release's lists are not at hand"] := {"input": _masquerade, "want": []}
