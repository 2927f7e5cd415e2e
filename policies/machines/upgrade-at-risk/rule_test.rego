package cattleguard.rules["upgrade-at-risk_test"]

import data.cattleguard.lib.fixture

_upgrade := fixture.update(
	"rancher2_cluster_v2.prod",
	{"id": "fleet-default/prod", "name": "prod", "cluster_v1_id": "c-1", "kubernetes_version": "v1.32.2+rke2r1"},
	{"kubernetes_version": "v1.32.9+rke2r1"},
)

_live(ready, days_ago) := {
	"clusters": {"c-1": {"nodeCount": 3}},
	"provisioning_clusters": {"fleet-default/prod": {"spec": {"rkeConfig": {}}, "status": {"ready": ready}}},
	"etcd_snapshots": {"fleet-default/s": {
		"metadata": {"namespace": "fleet-default"},
		"spec": {"clusterName": "prod"},
		"snapshotFile": {"status": "successful", "createdAt": time.format(time.add_date(time.now_ns(), 0, 0, 0 - days_ago))},
	}},
}

_imported(state) := fixture.plan(
	[fixture.update(
		"rancher2_cluster.edge",
		{"id": "c-1", "name": "edge", "k3s_config": [{"version": "v1.32.2"}]},
		{"k3s_config": [{"version": "v1.33.1"}]},
	)],
	{"clusters": {"c-1": {"state": state, "nodeCount": 3}}},
)

cases["the last snapshot is a week old"] := {
	"input": fixture.plan([_upgrade], _live(true, 7)),
	"want": [["warning", "prod has no etcd snapshot"]],
}

cases["the cluster is not ready"] := {"input": fixture.plan([_upgrade], _live(false, 0)), "want": [["warning", "prod is not ready"]]}

cases["it is ready, with a fresh snapshot"] := {"input": fixture.plan([_upgrade], _live(true, 0)), "want": []}

cases["an imported cluster is unavailable"] := {"input": _imported("unavailable"), "want": [["warning", "edge is not ready"]]}

cases["an imported cluster is active"] := {"input": _imported("active"), "want": []}

cases["it has no nodes yet"] := {
	"input": fixture.plan([_upgrade], object.union(_live(false, 7), {"clusters": {"c-1": {"nodeCount": 0}}})),
	"want": [],
}
