package cattleguard.rules["upgrade-at-risk_test"]

import data.cattleguard.lib.fixture

_upgrade := fixture.update(
	"rancher2_cluster_v2.prod",
	{"id": "fleet-default/prod", "name": "prod", "cluster_v1_id": "c-1", "kubernetes_version": "v1.32.2+rke2r1"},
	{"kubernetes_version": "v1.32.9+rke2r1"},
)

_live(health, days_ago) := {
	"clusters": {"c-1": object.union({"nodeCount": 3, "state": "active", "connected": true, "conditions": [_ready("True")]}, health)},
	"provisioning_clusters": {"fleet-default/prod": {"spec": {"rkeConfig": {}}, "status": {"ready": true}}},
	"etcd_snapshots": {"fleet-default/s": {
		"metadata": {"namespace": "fleet-default"},
		"spec": {"clusterName": "prod"},
		"snapshotFile": {"status": "successful", "createdAt": time.format(time.add_date(time.now_ns(), 0, 0, 0 - days_ago))},
	}},
}

_ready(status) := {"type": "Ready", "status": status}

_imported(state) := fixture.plan(
	[fixture.update(
		"rancher2_cluster.edge",
		{"id": "c-1", "name": "edge", "k3s_config": [{"version": "v1.32.2"}]},
		{"k3s_config": [{"version": "v1.33.1"}]},
	)],
	{"clusters": {"c-1": {"state": state, "nodeCount": 3}}},
)

cases["the last snapshot is a week old"] := {
	"input": fixture.plan([_upgrade], _live({}, 7)),
	"want": [["warning", "prod has no etcd snapshot", "upgrades while it has no etcd snapshot from the last day"]],
}

cases[name] := {"input": fixture.plan([_upgrade], _live(health, 0)), "want": [["warning", "prod is not ready"]]} if {
	some name, health in {
		"its agent is disconnected": {"connected": false},
		"its Ready condition fails": {"conditions": [_ready("False")]},
		"an earlier change is still rolling": {"state": "updating"},
	}
}

cases["it is ready, with a fresh snapshot"] := {"input": fixture.plan([_upgrade], _live({}, 0)), "want": []}

cases["an imported cluster is unavailable"] := {"input": _imported("unavailable"), "want": [["warning", "edge is not ready"]]}

cases["an imported cluster is active"] := {"input": _imported("active"), "want": []}

cases["it has no nodes yet"] := {
	"input": fixture.plan([_upgrade], _live({"nodeCount": 0, "state": "provisioning"}, 7)),
	"want": [],
}
