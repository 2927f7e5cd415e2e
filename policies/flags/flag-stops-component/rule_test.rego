package cattleguard.rules["flag-stops-component_test"]

import data.cattleguard.lib.fixture

_values(version, config) := {"kubernetes_version": version, "rke_config": [{"machine_global_config": yaml.marshal(config)}]}

_update(before, after) := fixture.plan(
	[fixture.update("rancher2_cluster_v2.prod", object.union(before, {"id": "fleet-default/prod", "name": "prod"}), after)],
	{},
)

_edit(key, before, after) := _update(_values("v1.32.2+rke2r1", {key: before}), _values("v1.32.2+rke2r1", {key: after}))

_add(version, key, flag) := _update(_values(version, {}), _values(version, {key: [flag]}))

_upgrade(from, to, key, flag) := _update(_values(from, {key: [flag]}), {"kubernetes_version": to})

_selector(labels, config) := {"config": yaml.marshal(config), "machine_label_selector": [{"match_labels": labels}]}

_with_selectors(config, selectors) := _update(
	_values("v1.32.2+rke2r1", {}),
	{"rke_config": [{"machine_global_config": yaml.marshal(config), "machine_selector_config": selectors}]},
)

cases["a name is misspelt"] := {
	"input": _edit("kubelet-arg", [], ["max-pod=250"]),
	"want": [["error", "the kubelet does not start", "no flag max-pod", "Write max-pods", "machine_global_config.kubelet-arg.max-pod"]],
}

cases["a flag is another component's"] := {
	"input": _edit("kube-apiserver-arg", [], ["max-pods=250"]),
	"want": [["error", "Move max-pods to kubelet-arg"]],
}

cases["a flag is from an old guide"] := {
	"input": _edit("kube-apiserver-arg", [], ["insecure-port=0"]),
	"want": [["error", "long ago", "Take insecure-port out"]],
}

cases["a flag is from a later version"] := {
	"input": _add("v1.34.1+rke2r1", "kube-apiserver-arg", "tls-curve-preferences=23"),
	"want": [["error", "only with Kubernetes 1.36"]],
}

cases["a hidden flag is set"] := {"input": _edit("kube-proxy-arg", [], ["metrics-port=10249"]), "want": []}

cases["a space stands for the equals sign"] := {
	"input": _edit("kubelet-arg", [], ["max-pods 250"]),
	"want": [["error", "max-pods in kubelet-arg is not written as name=value"]],
}

cases["a duration has days"] := {
	"input": _edit("kube-apiserver-arg", [], ["event-ttl=1d"]),
	"want": [["error", "event-ttl takes a duration", "largest unit is h"]],
}

cases["etcd gets a size with a unit"] := {
	"input": _edit("etcd-arg", [], ["quota-backend-bytes=8GB"]),
	"want": [["error", "etcd does not start", "whole number"]],
}

cases["etcd gets a key that it ignores"] := {"input": _edit("etcd-arg", [], ["quota-bytes=1"]), "want": []}

cases["a plugin is misspelt"] := {
	"input": _edit("kube-apiserver-arg", [], ["enable-admission-plugins+=AlwaysPullImage"]),
	"want": [["error", "no admission plugin AlwaysPullImage", "Write AlwaysPullImages"]],
}

cases["a list of names has a space"] := {
	"input": _edit("kube-apiserver-arg", [], ["enable-admission-plugins=Priority, AlwaysPullImages"]),
	"want": [["error", `" AlwaysPullImages"`]],
}

cases["gates mix their prefixes"] := {
	"input": _edit("kube-apiserver-arg", [], ["feature-gates=kube:ImageVolume=true,WatchList=true"]),
	"want": [["error", "with and without the prefix"]],
}

cases["a gate needs one that is off"] := {
	"input": _add("v1.35.1+rke2r1", "kube-apiserver-arg", "feature-gates=ClusterTrustBundleProjection=true"),
	"want": [["error", "needs ClusterTrustBundle,"]],
}

cases["an upgrade drops a flag"] := {
	"input": _upgrade("v1.32.2+rke2r1", "v1.33.5+rke2r1", "kube-apiserver-arg", "cloud-provider=external"),
	"want": [["error", "after the upgrade to 1.33", "Kubernetes 1.33 dropped the flag cloud-provider"]],
}

cases["an upgrade locks a gate"] := {
	"input": _upgrade("v1.31.6+k3s1", "v1.32.2+k3s1", "kube-apiserver-arg", "feature-gates=RetryGenerateName=false"),
	"want": [["error", "RetryGenerateName is locked to true", "K3s runs every component in one process"]],
}

cases["an upgrade carries a flag that stays"] := {
	"input": _upgrade("v1.32.2+rke2r1", "v1.33.5+rke2r1", "kubelet-arg", "max-pods=250"),
	"want": [],
}

cases["a version has no table"] := {"input": _add("v1.99.0+rke2r1", "kubelet-arg", "max-pod=250"), "want": []}

cases["a new cluster has a wrong flag"] := {
	"input": fixture.plan(
		[fixture.create("rancher2_cluster_v2.prod", object.union({"name": "prod"}, _values("v1.33.5+rke2r1", {"kubelet-arg": "v=high"})))],
		{},
	),
	"want": [["error", "v takes a whole number"]],
}

cases["a selector has a wrong flag"] := {
	"input": _with_selectors({}, [_selector({"pool": "gpu"}, {"kubelet-arg": ["max-pod=1"]})]),
	"want": [["error", "machine_selector_config.config.kubelet-arg.max-pod"]],
}

cases["a selector replaces the wrong list everywhere"] := {
	"input": _with_selectors({"kubelet-arg": ["max-pod=1"]}, [_selector({}, {"kubelet-arg": ["max-pods=200"]})]),
	"want": [],
}

cases["no server gets the wrong list"] := {
	"input": _with_selectors({}, [_selector({"cattle.io/os": "windows"}, {"kube-apiserver-arg": ["max-pod=1"]})]),
	"want": [],
}

cases["the component is switched off"] := {
	"input": _with_selectors({"disable-kube-proxy": true, "kube-proxy-arg": ["mode=ipvs"]}, []),
	"want": [],
}

cases["a value is out of bounds"] := {
	"input": _edit("kubelet-arg", [], ["--max-pods=-1"]),
	"want": [["error", "the kubelet does not start", "rke_config.machine_global_config.kubelet-arg.max-pods"]],
}

cases["the last value counts"] := {"input": _edit("kubelet-arg", [], ["max-pods=-1", "max-pods=200"]), "want": []}

cases["the faults were there before"] := {
	"input": _edit("kubelet-arg", ["max-pods=-1", "feature-gates=Gone=true"], ["max-pods=-1", "feature-gates=Gone=true,ImageVolume=true"]),
	"want": [],
}

cases["one wrong value follows another"] := {
	"input": _edit("kube-apiserver-arg", ["event-ttl=1d"], ["event-ttl=2d"]),
	"want": [["error", `"2d"`]],
}
