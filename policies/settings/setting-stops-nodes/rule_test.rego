package cattleguard.rules["setting-stops-nodes_test"]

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

_args(flags) := {"kube-apiserver-arg": flags}

cases["the CIS profile meets unprotected kernel defaults"] := {
	"input": _rke2({}, {"profile": "cis", "protect-kernel-defaults": false}),
	"want": [["error", "protect-kernel-defaults", "RKE2 stops"]],
}

cases["the CIS profile is added"] := {"input": _rke2({}, {"profile": "cis"}), "want": [["warning", "etcd user"]]}

cases["the CIS profile was there before"] := {"input": _rke2({"profile": "cis"}, {"profile": "cis", "tls-san": ["a"]}), "want": []}

cases["a plugin is in both lists"] := {
	"input": _rke2({}, _args(["enable-admission-plugins=Priority", "disable-admission-plugins=Priority"])),
	"want": [["error", "Priority both enabled and disabled", "stops: Priority"]],
}

cases["a rate limit has no file"] := {
	"input": _rke2({}, _args(["enable-admission-plugins=EventRateLimit"])),
	"want": [["error", "no limits", "stops: EventRateLimit"]],
}

cases["a rate limit has its file"] := {
	"input": _rke2({}, _args(["enable-admission-plugins=EventRateLimit", "admission-control-config-file=/etc/a.yaml"])),
	"want": [],
}
