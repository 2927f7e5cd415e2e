package cattleguard.rules["edit-ignored_test"]

import data.cattleguard.lib.fixture
import data.cattleguard.lib.settings_fixture as given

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
	"want": [["warning", "nearest is password-min-length", "Rancher has no setting"]],
}

cases["a setting is like no other"] := {"input": _setting("colour"), "want": [["warning", "Global Settings"]]}

cases["a setting exists"] := {"input": _setting("password-min-length"), "want": []}

cases["the dashboard reads a setting"] := {"input": _setting("ui-logo-dark"), "want": []}

cases["a built-in role gets other rules"] := {
	"input": _role(true, {"rules": [{"verbs": ["get"]}]}),
	"want": [["warning", "rules of the built-in role Member", "discards the edit to built-in role Member"]],
}

cases["a built-in role is locked"] := {"input": _role(true, {"locked": true}), "want": []}

cases["a role of one's own gets other rules"] := {"input": _role(false, {"rules": [{"verbs": ["get"]}]}), "want": []}

cases["a pool gets a taint"] := {"input": _pools([{"name": "gpu"}], [_gpu]), "want": [["warning", "only new nodes of pool gpu"]]}

cases["a new pool has a taint"] := {"input": _pools([{"name": "web"}], [_gpu, {"name": "web"}]), "want": []}

cases["a setting is a number"] := {
	"input": _rke2({}, {"etcd-snapshot-retention": 9}),
	"want": [["warning", "drops etcd-snapshot-retention", "no node gets setting etcd-snapshot-retention"]],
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
	"want": [["warning", "/etc/own.yaml, comes first", "is not enforced"]],
}

_listed(given) := fixture.plan(given.changes.rancher2_cluster_v2, {"releases/rke2": {"v1.32.2+rke2r1": {
	"serverArgs": ["cni", "ingress-controller"],
	"agentArgs": ["kubelet-arg", "nonroot-devices"],
}}})

_new(config) := fixture.plan(
	[fixture.create("rancher2_cluster_v2.prod", {"name": "prod", "kubernetes_version": "v1.32.2+rke2r1", "rke_config": [config]})],
	{},
)

cases["the release lacks a key"] := {
	"input": _listed(_rke2({}, {"write-kubeconfig-mode": "0640"})),
	"want": [["warning", "drops write-kubeconfig-mode", "v1.32.2+rke2r1", "/etc/rancher/rke2/config.yaml.d"]],
}

cases["the release of a new cluster lacks a key"] := {
	"input": _listed(_new({"machine_global_config": "tls-sans: [a]"})),
	"want": [["warning", "drops tls-sans", "no node gets unknown setting tls-sans"]],
}

cases["the release has the keys"] := {"input": _listed(_rke2({}, {"nonroot-devices": true, "ingress-controller": "traefik"})), "want": []}

cases["a short list lacks a key that every real release has"] := {"input": _listed(_rke2({}, {"resolv-conf": "/etc/a"})), "want": []}

cases["a key that the release lacks goes"] := {"input": _listed(_rke2({"write-kubeconfig-mode": "0640"}, {})), "want": []}

cases["a dropped key asks for what holds anyway"] := {
	"input": _listed(_rke2({}, {"secrets-encryption": true, "etcd-snapshot-compress": false})),
	"want": [],
}

cases["a key is dropped for two reasons"] := {"input": _listed(_rke2({}, {"tls_san": ["a"]})), "want": [["warning", "lower case"]]}

cases["the release's lists are not at hand"] := {"input": _rke2({}, {"write-kubeconfig-mode": "0640"}), "want": []}

cases["the version is not listed"] := {"input": _listed(_cluster("v1.32.3+rke2r1", {}, {"write-kubeconfig-mode": "0640"})), "want": []}

cases["a running cluster is given data-dir"] := {
	"input": _rke2({}, {"data-dir": "/srv/rke2"}),
	"want": [["warning", "drops data-dir", "Only a new cluster", "no node gets setting data-dir"]],
}

cases["a new cluster is given data-dir"] := {
	"input": _new({"machine_global_config": "data-dir: /srv/rke2"}),
	"want": [["warning", "data_directories {\n  k8s_distro = \"/srv/rke2\"\n}"]],
}

cases["data-dir repeats data_directories"] := {
	"input": _new({"machine_global_config": "data-dir: /srv/rke2", "data_directories": [{"k8s_distro": "/srv/rke2"}]}),
	"want": [],
}

cases["data-dir goes"] := {"input": _rke2({"data-dir": "/srv/rke2"}, {}), "want": []}

_servers := {"name": "servers", "etcd_role": true, "control_plane_role": true}

_workers := {"name": "workers", "worker_role": true}

_for_workers(pools) := given.create(given.rke2_version, object.union({"machine_pools": pools}, given.selected("worker", {"tls-san": "a"})))

cases["offline, a key is misspelt"] := {
	"input": given.rke2({}, {"kubelet-args": ["max-pods=200"]}),
	"want": [["warning", "nearest real key is kubelet-arg"]],
}

cases["offline, a key is like no other"] := {"input": given.rke2({}, {"warp-drive": true}), "want": []}

cases["offline, a later version may have the key"] := {
	"input": given.create("v1.40.1+rke2r1", given.global({"tls-sans": ["a"]})),
	"want": [],
}

cases["offline, a key is of the other distribution"] := {
	"input": given.k3s({}, {"cni": "cilium"}),
	"want": [["warning", "only the other distribution"]],
}

cases["a key with an underscore gets its real name"] := {
	"input": given.rke2({}, {"cluster_cidr": "10.0.0.0/16"}),
	"want": [["warning", "nearest real key is cluster-cidr"]],
}

cases["snapshots are set up as keys"] := {
	"input": given.listing([], given.rke2({}, {"etcd-snapshot-schedule-cron": "0 * * * *"})),
	"want": [["warning", "etcd block"]],
}

cases["a chart lacks its prefix"] := {
	"input": given.rke2({}, {"disable": ["ingress-nginx"]}),
	"want": [["warning", "nearest bundled chart is rke2-ingress-nginx"]],
}

cases["a manifest of one's own is disabled"] := {"input": given.rke2({}, {"disable": ["our-own"]}), "want": []}

cases["a resource is misspelt"] := {
	"input": given.rke2({}, {"control-plane-resource-requests": "apiserver-cpu=1"}),
	"want": [["warning", "is kube-apiserver-cpu"]],
}

cases["an amount is no quantity"] := {
	"input": given.rke2({}, {"control-plane-resource-limits": "etcd-memory=2GB"}),
	"want": [["warning", "2Gi"]],
}

cases["a mount has no target"] := {"input": given.rke2({}, {"etcd-extra-mount": ["/srv"]}), "want": [["warning", "SOURCE:TARGET"]]}

cases["workers are given a setting of servers"] := {
	"input": _for_workers([_servers, _workers]),
	"want": [["warning", "picks only workers"]],
}

cases["those workers are servers too"] := {"input": _for_workers([object.union(_servers, {"worker_role": true})]), "want": []}
