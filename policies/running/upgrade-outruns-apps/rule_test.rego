package cattleguard.rules["upgrade-outruns-apps_test"]

import data.cattleguard.lib.fixture

_upgrade(from, to) := fixture.update(
	"rancher2_cluster_v2.prod",
	{"id": "fleet-default/prod", "name": "prod", "cluster_v1_id": "c-1", "kubernetes_version": from},
	{"kubernetes_version": to},
)

_to_32 := _upgrade("v1.31.6+rke2r1", "v1.32.2+rke2r1")

_app(namespace, name, chart, resources) := {$"{namespace}/{name}": {
	"metadata": {"namespace": namespace, "name": name},
	"spec": {"chart": {"metadata": object.union({"name": name, "version": "1.2.0"}, chart)}, "resources": resources},
}}

_until_31 := {"kubeVersion": ">= 1.28.0-0 < 1.32.0-0"}

_mesh := _app("mesh", "mesh", _until_31, [])

_flow(api) := [{"apiVersion": $"flowcontrol.apiserver.k8s.io/{api}", "kind": "FlowSchema", "name": "batch"}]

_managed := {"cluster_id": "c-1", "namespace": "mesh", "name": "mesh", "chart_name": "mesh", "chart_version": "1.2.0"}

_plan(changes, apps) := fixture.plan(changes, {"apps/c-1": apps})

cases["a chart's kubeVersion ends before the new version"] := {
	"input": _plan([_to_32], _mesh),
	"want": [["warning", "Kubernetes 1.32 leaves app mesh behind", "chart mesh 1.2.0, which supports Kubernetes >= 1.28.0-0 < 1.32.0-0"]],
}

cases["Rancher's annotation does"] := {
	"input": _plan([_to_32], _app("logs", "logging", {"annotations": {"catalog.cattle.io/kube-version": "< 1.32.0-0"}}, [])),
	"want": [["warning", "app logs/logging in prod"]],
}

cases["an object's API is removed"] := {
	"input": _plan([_to_32], _app("jobs", "queue", {}, _flow("v1beta3"))),
	"want": [["warning", "holds FlowSchema batch as flowcontrol.apiserver.k8s.io/v1beta3, which Kubernetes 1.32 removes"]],
}

cases["a hosted cluster names no patch"] := {
	"input": _plan(
		[fixture.update(
			"rancher2_cluster.eks",
			{"id": "c-1", "name": "eks", "eks_config_v2": [{"kubernetes_version": "1.31"}]},
			{"eks_config_v2": [{"kubernetes_version": "1.32"}]},
		)],
		_mesh,
	),
	"want": [["warning", "cluster eks", "app mesh"]],
}

cases["only the app's values change in the same run"] := {
	"input": _plan([_to_32, fixture.update("rancher2_app_v2.mesh", _managed, {"values": "a: 1"})], _mesh),
	"want": [["warning", "app mesh"]],
}

cases["the same app is upgraded in another cluster"] := {
	"input": _plan(
		[_to_32, fixture.update("rancher2_app_v2.mesh", object.union(_managed, {"cluster_id": "c-2"}), {"chart_version": "2.0.0"})],
		_mesh,
	),
	"want": [["warning", "app mesh"]],
}

cases["the snapshot is too old to say"] := {
	"input": object.union(_plan([_to_32], _app("mesh", "mesh", {}, [])), {"live": {"apps/c-1": {"edition": 3}}}),
	"want": [],
	"unverified": "not-in-snapshot",
}

cases[name] := {"input": given, "want": []} if some name, given in _quiet

_quiet := {
	"the chart supports the new version": _plan([_upgrade("v1.30.10+rke2r1", "v1.31.6+rke2r1")], _mesh),
	"the old version had left the app behind": _plan(
		[_upgrade("v1.32.2+rke2r1", "v1.33.5+rke2r1")],
		_app("jobs", "queue", _until_31, _flow("v1beta3")),
	),
	"the API is served": _plan([_to_32], _app("jobs", "queue", {}, _flow("v1"))),
	"the run upgrades the app, and its definitions with it": _plan(
		[_to_32, fixture.update("rancher2_app_v2.mesh", _managed, {"chart_version": "2.0.0"})],
		object.union(_mesh, _app("mesh", "mesh-crd", _until_31, [])),
	),
	"the run removes the app": _plan([_to_32, fixture.delete("rancher2_app_v2.mesh", _managed)], _mesh),
	"RKE2 bundles the chart": _plan([_to_32], _app("kube-system", "rancher-vsphere-cpi", _until_31, [])),
}
