package cattleguard.rules["kubernetes-version_test"]

import data.cattleguard.lib.fixture

_v3(before, after) := fixture.update("rancher2_cluster.prod", object.union({"id": "c-1", "name": "prod"}, before), after)

_v2(old, new) := fixture.update("rancher2_cluster_v2.prod", {"name": "prod", "kubernetes_version": old}, {"kubernetes_version": new})

_eks(version) := {"eks_config_v2": [{"kubernetes_version": version}]}

_revision(version) := {"clusterConfig": {"rancherKubernetesEngineConfig": {"kubernetesVersion": version}}}

_move := _v3({"cluster_template_revision_id": "a"}, {"cluster_template_revision_id": "b"})

cases["a minor is undone"] := {
	"input": fixture.plan([_v2("v1.31.6+rke2r1", "v1.30.10+rke2r1")], {}),
	"want": [["error", "Kubernetes goes back: v1."]],
}

cases["a minor is skipped"] := {
	"input": fixture.plan([_v2("v1.29.9+k3s1", "v1.31.6+k3s1")], {}),
	"want": [["error", "starting with v1.30"]],
}

cases["a patch is undone"] := {
	"input": fixture.plan([_v2("v1.31.10+rke2r1", "v1.31.9+rke2r1")], {}),
	"want": [["warning", "goes back a patch: v1."]],
}

cases["versions compare as numbers"] := {
	"input": fixture.plan([_v2("v1.9.9", "v1.10.1")], {}),
	"want": [],
}

cases["a hosted cluster skips"] := {
	"input": fixture.plan([_v3(_eks("1.29"), _eks("1.31"))], {}),
	"want": [["error", "skips a minor version: 1.29 to 1.31"]],
}

cases["a move to an older revision"] := {
	"input": fixture.plan(
		[_move],
		{"revisions": {"a": _revision("v1.31.6-rancher1-1"), "b": _revision("v1.30.x")}},
	),
	"want": [["error", "v1.30.x"]],
}

cases["the version is unknown"] := {
	"input": fixture.plan([_v2("v1.31.6+rke2r1", "(unknown)")], {}),
	"want": [],
	"unverified": "unknown",
}
