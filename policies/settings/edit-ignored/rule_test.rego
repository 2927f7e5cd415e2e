package cattleguard.rules["edit-ignored_test"]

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

_setting(name) := fixture.plan(
	[fixture.create("rancher2_setting.this", {"name": name, "value": "16"})],
	{"all_settings": {"password-min-length": {}, "server-url": {}}},
)

_role(builtin, edits) := fixture.plan(
	[fixture.update("rancher2_role_template.this", {"id": "r", "name": "Member", "builtin": builtin}, edits)],
	{},
)

_pools(before, after) := fixture.plan(
	[fixture.update(
		"rancher2_cluster_v2.prod",
		{"name": "prod", "rke_config": [{"machine_pools": before}]},
		{"rke_config": [{"machine_pools": after}]},
	)],
	{},
)

_gpu := {"name": "gpu", "taints": [{"key": "gpu", "effect": "NoSchedule"}]}

cases["a setting is misspelt"] := {
	"input": _setting("password-min-lenght"),
	"want": [["warning", "nearest is password-min-length"]],
}

cases["a setting is like no other"] := {"input": _setting("colour"), "want": [["warning", "Global Settings"]]}

cases["a setting exists"] := {"input": _setting("password-min-length"), "want": []}

cases["the dashboard reads a setting"] := {"input": _setting("ui-logo-dark"), "want": []}

cases["a built-in role gets other rules"] := {
	"input": _role(true, {"rules": [{"verbs": ["get"]}]}),
	"want": [["warning", "rules of the built-in role Member"]],
}

cases["a built-in role is locked"] := {"input": _role(true, {"locked": true}), "want": []}

cases["a role of one's own gets other rules"] := {"input": _role(false, {"rules": [{"verbs": ["get"]}]}), "want": []}

cases["a pool gets a taint"] := {"input": _pools([{"name": "gpu"}], [_gpu]), "want": [["warning", "pool gpu", "Only new nodes"]]}

cases["a new pool has a taint"] := {"input": _pools([{"name": "web"}], [_gpu, {"name": "web"}]), "want": []}

cases["a setting is a number"] := {
	"input": _rke2({}, {"etcd-snapshot-retention": 9}),
	"want": [["warning", "drops etcd-snapshot-retention"]],
}

cases["a key has an underscore"] := {"input": _rke2({}, {"tls_san": ["a"]}), "want": [["warning", "drops tls_san"]]}

cases["a dropped key was there before"] := {"input": _rke2({"tls_san": ["a"]}, {"tls_san": ["a"], "debug": true}), "want": []}

cases["a template is named beside the cluster's own file"] := {
	"input": object.union(
		fixture.plan(
			[fixture.create("rancher2_cluster_v2.prod", {
				"name": "prod",
				"default_pod_security_admission_configuration_template_name": "strict",
				"rke_config": [{"machine_global_config": "kube-apiserver-arg: [admission-control-config-file=/etc/own.yaml]"}],
			})],
			{},
		),
		{"server": {"version": "v2.13.0"}},
	),
	"want": [["warning", "/etc/own.yaml, comes first"]],
}
