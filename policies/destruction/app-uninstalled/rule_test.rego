package cattleguard.rules["app-uninstalled_test"]

import data.cattleguard.lib.fixture

_app := {"id": "c-1.obs/metrics", "cluster_id": "c-1", "namespace": "obs", "name": "metrics"}

_delete := fixture.delete("rancher2_app_v2.metrics", _app)

_live(annotations) := {
	"clusters": {"c-1": {"name": "prod"}},
	"apps/c-1": {"obs/metrics": {"spec": {
		"resources": [{"kind": "PersistentVolumeClaim", "name": "data", "namespace": "obs"}],
		"chart": {"metadata": {"annotations": {"catalog.cattle.io/auto-install": "metrics-crd=match"}}},
	}}},
	"claims/c-1": {"obs/data": {
		"metadata": {"annotations": annotations},
		"spec": {"resources": {"requests": {"storage": "50Gi"}}},
	}},
}

_deferred := object.union(
	fixture.replacement("rancher2_app_v2.metrics", _app, {"cluster_id": "(unknown)"}),
	{"sources": {"cluster_id": ["module.m.data.rancher2_cluster.this"]}},
)

_reads := {"deferred_reads": [`module.m["a"].data.rancher2_cluster.this`, "data.other.one"]}

_cluster := fixture.delete("rancher2_cluster.prod", {"id": "c-1", "name": "prod", "driver": "rancherKubernetesEngine"})

cases["an app with a claim is deleted"] := {
	"input": fixture.plan([_delete], _live({})),
	"want": [[
		"error", "uninstalls app obs/metrics, deleting 1 volume claim",
		"obs/metrics from cluster prod, deleting volume claim data (50Gi)",
	]],
}

cases["Helm keeps the claim"] := {
	"input": fixture.plan([_delete], _live({"helm.sh/resource-policy": "keep"})),
	"want": [["error", "uninstalls app obs/metrics", "from cluster prod. Its block"]],
}

cases["an old provider takes the CRD chart"] := {
	"input": fixture.with_facts(fixture.plan([_delete], _live({})), {"provider_version": "6.0.0"}),
	"want": [["error", "also uninstalls the CRD chart metrics-crd"]],
}

cases["a data source is deferred"] := {
	"input": fixture.with_facts(fixture.plan([_deferred], {}), _reads),
	"want": [[
		"error", "reinstalls app obs/metrics",
		"because module.m[\"a\"].data.rancher2_cluster.this is only read", "ignore_changes = [cluster_id]",
	]],
}

cases["the same app waits for two clusters"] := {
	"input": fixture.with_facts(
		fixture.plan([_deferred, object.union(_deferred, {"address": `module.m["b"].rancher2_app_v2.this`, "cluster": "c-2"})], {}),
		{"deferred_reads": [$`module.m["{key}"].data.rancher2_cluster.this` | some key in ["a", "b"]]},
	),
	"want": [
		["error", "may not change at all"],
		["error", `because module.m["b"].data.rancher2_cluster.this is only read`],
	],
}

cases["a legacy app is deleted"] := {
	"input": fixture.plan(
		[fixture.delete("rancher2_app.web", {"id": "p-1:web", "name": "web", "project_id": "c-1:p-1"})],
		{},
	),
	"want": [["error", "app web"]],
}

cases["its cluster goes too"] := {
	"input": fixture.plan([_delete, _cluster], {"apps/c-1": {}}),
	"want": [],
}

cases["its chart is upgraded"] := {
	"input": fixture.plan([fixture.update("rancher2_app_v2.metrics", _app, {"chart_version": "2.0.0"})], {}),
	"want": [],
}

_storage(chart, resources) := fixture.plan([fixture.delete("rancher2_app_v2.storage", object.union(_app, {"chart_name": chart}))], {
	"apps/c-1": {"obs/metrics": {"spec": {"resources": resources}}},
	"claims/c-1": {
		"shop/db": {"metadata": {"annotations": {"volume.kubernetes.io/storage-provisioner": "driver.longhorn.io"}}},
		"ci/cache": {"metadata": {"annotations": {"volume.kubernetes.io/storage-provisioner": "rancher.io/local-path"}}},
	},
})

cases["a storage chart takes other namespaces' volumes"] := {
	"input": _storage("longhorn", []),
	"want": [["error", "uninstalls app obs/metrics, which provides storage to 1 volume claim", "claim shop/db loses its data"]],
}

cases["a chart takes its resource definitions"] := {
	"input": _storage("cert-manager", [{"kind": "CustomResourceDefinition", "name": "certificates.cert-manager.io"}]),
	"want": [["error", "uninstalls app obs/metrics, deleting 1 resource definition", "in any namespace: certificates.cert-manager.io"]],
}

_object(kind, name) := {"kind": kind, "name": name}

_claim(class, provisioner) := {
	"metadata": {"annotations": {"volume.kubernetes.io/storage-provisioner": provisioner}},
	"spec": {"storageClassName": class},
}

_serving(resources, claim, volume) := fixture.plan([_delete], {
	"apps/c-1": {
		"obs/metrics": {"spec": {"resources": resources}},
		"kube-system/ebs": {"spec": {"resources": [_object("CSIDriver", "ebs.csi.aws.com")]}},
	},
	"claims/c-1": {"shop/db": claim, "ci/cache": _claim("local-path", "rancher.io/local-path")},
	"volumes/c-1": {"pv-1": volume},
})

_provisioner := [_object("StatefulSet", "nfs-server"), _object("ClusterRole", "nfs-server")]

_with_class := array.concat(_provisioner, [_object("StorageClass", "nfs")])

_provides(loss) := [["error", "It provides the storage of volume claim shop/db. Its block", $"shop/db loses {loss}"]]

_provides_nothing := [["error", "from cluster c-1. Its block"]]

cases["a chart has the CSI driver of a claim"] := {
	"input": _serving([_object("CSIDriver", "org.democratic-csi.iscsi")], _claim("iscsi", "org.democratic-csi.iscsi"), {}),
	"want": _provides("its storage driver"),
}

cases["a chart has the CSI driver of a volume that was made by hand"] := {
	"input": _serving(
		[_object("CSIDriver", "smb.csi.k8s.io")],
		{"spec": {"volumeName": "pv-1"}},
		{"spec": {"csi": {"driver": "smb.csi.k8s.io"}}},
	),
	"want": _provides("its storage driver"),
}

cases["a chart has the class of a claim"] := {
	"input": _serving(_with_class, _claim("nfs", "example.com/nfs"), {}),
	"want": _provides("the provisioner"),
}

cases["only the volume shows its class"] := {
	"input": _serving(_with_class, {}, {"spec": {"storageClassName": "nfs", "claimRef": {"namespace": "shop", "name": "db"}}}),
	"want": _provides("the provisioner"),
}

cases["a chart runs the provisioner of a class that was made apart"] := {
	"input": _serving(_provisioner, _claim("shared", "cluster.local/nfs-server"), {}),
	"want": _provides("the provisioner"),
}

cases["a chart's class is for another app's driver"] := {
	"input": _serving(_with_class, _claim("nfs", "ebs.csi.aws.com"), {}),
	"want": _provides_nothing,
}

cases["a chart's class is for the cloud's own driver"] := {
	"input": _serving([_object("Deployment", "web"), _object("StorageClass", "fast")], _claim("fast", "disk.csi.azure.com"), {}),
	"want": _provides_nothing,
}

cases["a chart has only a class"] := {
	"input": _serving([_object("StorageClass", "nfs")], _claim("nfs", "example.com/nfs"), {}),
	"want": _provides_nothing,
}
