package cattleguard.rules["setting-stops-nodes_test"]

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

_limit := {"control-plane-resource-limits": ["etcd-cpu=1"]}

cases["a network plugin is misspelt"] := {
	"input": given.new_rke2({"cni": "cillium"}),
	"want": [["error", "cni cannot be cillium", "nearest is cilium"]],
}

cases["Multus stands alone"] := {"input": given.new_rke2({"cni": "multus"}), "want": [["error", "one network plugin"]]}

cases["Multus comes first"] := {
	"input": given.new_rke2({"cni": "multus,canal", "profile": "cis", "protect-kernel-defaults": true}),
	"want": [],
}

cases["another rule reports a running cluster's new plugin"] := {"input": given.rke2({}, {"cni": "cillium"}), "want": []}

cases["a new cluster has a profile that has gone"] := {
	"input": given.new_rke2({"profile": "cis-1.23"}),
	"want": [["error", "profile cannot be cis-1.23"]],
}

cases["an old release has that profile"] := {"input": given.create("v1.28.9+rke2r1", given.global({"profile": "cis-1.23"})), "want": []}

cases["a new cluster has the CIS profile and unprotected defaults"] := {
	"input": given.new_rke2({"profile": "cis", "protect-kernel-defaults": false}),
	"want": [["error", "RKE2 stops"]],
}

cases["a backend has gone"] := {
	"input": given.create(given.k3s_version, given.global({"flannel-backend": "ipsec"})),
	"want": [["error", "K3s stops"]],
}

cases["an ingress controller is unknown"] := {
	"input": given.listing(["ingress-controller"], given.new_rke2({"ingress-controller": "nginx"})),
	"want": [["error", "nearest is ingress-nginx"]],
}

cases["the release drops that setting"] := {"input": given.listing([], given.new_rke2({"ingress-controller": "nginx"})), "want": []}

cases["a switch is a word"] := {"input": given.rke2({}, {"selinux": "enforcing"}), "want": [["error", "not true or false"]]}

cases["a range of ports is backwards"] := {
	"input": given.rke2({}, {"service-node-port-range": "32767-30000"}),
	"want": [["error", "not a range of ports"]],
}

cases["a registry has a scheme"] := {
	"input": given.rke2({}, {"system-default-registry": "https://r.test"}),
	"want": [["error", "without a scheme"]],
}

cases["a network is malformed"] := {
	"input": given.new_rke2({"cluster-cidr": "10.42.0.0"}),
	"want": [["error", "cluster-cidr is malformed"]],
}

cases["the networks overlap"] := {
	"input": given.new_rke2({"cluster-cidr": "10.0.0.0/8"}),
	"want": [["error", "overlaps its service network 10.43.0.0/16"]],
}

cases["the DNS address is outside"] := {
	"input": given.new_rke2({"service-cidr": "10.96.0.0/16", "cluster-dns": "10.43.0.10"}),
	"want": [["error", "DNS address"]],
}

cases["two stacks are sound"] := {
	"input": given.new_rke2({
		"cluster-cidr": "10.42.0.0/16,fd00:42::/56",
		"service-cidr": "10.43.0.0/16,fd00:43::/112",
		"cluster-dns": "fd00:43::a",
	}),
	"want": [],
}

cases["a request has no sign"] := {
	"input": given.rke2({}, {"control-plane-resource-requests": ["etcd-cpu: 1"]}),
	"want": [["error", "malformed item"]],
}

cases["a limit is below the default request"] := {
	"input": given.rke2({}, {"control-plane-resource-limits": "kube-apiserver-memory=512Mi"}),
	"want": [["error", "below its request, 1024Mi"]],
}

cases["a request passes its limit"] := {
	"input": given.rke2(_limit, object.union(_limit, {"control-plane-resource-requests": "etcd-cpu=2"})),
	"want": [["error", "etcd-cpu"]],
}

cases["a limit is above its request"] := {"input": given.rke2({}, _limit), "want": []}

cases["a probe has a duration"] := {
	"input": given.rke2({}, {"control-plane-probe-configuration": "etcd-startup-period-seconds=5s"}),
	"want": [["error", "malformed item"]],
}

cases["a mount hides a program"] := {
	"input": given.rke2({}, {"etcd-extra-mount": "/opt/bin:/usr/local/bin"}),
	"want": [["error", "etcd stops"]],
}

cases["the scheduler is disabled"] := {"input": given.rke2({}, {"disable-scheduler": true}), "want": [["error", "stay pending"]]}

cases["etcd is disabled everywhere"] := {"input": given.k3s({}, {"disable-etcd": true}), "want": [["error", "no server runs etcd"]]}

cases["etcd nodes run no API server"] := {
	"input": given.update(given.k3s_version, given.global({}), given.selected("etcd", {"disable-apiserver": true})),
	"want": [],
}

cases["kernel defaults become protected"] := {
	"input": given.k3s({}, {"protect-kernel-defaults": true}),
	"want": [["warning", "vm.overcommit_memory"]],
}

cases["they come with the CIS profile"] := {
	"input": given.rke2({}, {"profile": "cis", "protect-kernel-defaults": true}),
	"want": [["warning", "CIS profile"]],
}

cases["the etcd profile is added"] := {"input": given.rke2({}, {"profile": "etcd"}), "want": [["warning", "etcd profile"]]}

_on_workers(config) := object.union({"machine_pools": [{"name": "w", "worker_role": true}]}, given.selected("worker", config))

cases["only workers get the CIS profile"] := {
	"input": given.update(given.rke2_version, _on_workers({}), _on_workers({"profile": "cis"})),
	"want": [["warning", "a worker starts only if"]],
}

cases["a new cluster leaves its selectors to the provider"] := {
	"input": given.create(given.rke2_version, object.union(given.global({"cni": "weave"}), {"machine_selector_config": "(unknown)"})),
	"want": [["error", "cni cannot be weave"]],
}
