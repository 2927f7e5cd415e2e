package cattleguard.rules["stale-plan_test"]

import data.cattleguard.lib.fixture

_cluster := {
	"id": "fleet-default/prod", "name": "prod", "resource_version": "1", "kubernetes_version": "v1.31.6+rke2r1",
	"rke_config": [{"machine_pools": [{"name": "work", "quantity": 3, "worker_role": true}]}],
}

_label := fixture.update("rancher2_cluster_v2.prod", _cluster, {"labels": {"team": "a"}})

_live(version, pools) := {"provisioning_clusters": {"fleet-default/prod": {
	"metadata": {"resourceVersion": "2"},
	"spec": {"kubernetesVersion": version, "rkeConfig": {"machinePools": pools}},
}}}

_work(quantity) := {"name": "work", "quantity": quantity, "workerRole": true}

cases["a pool was scaled up since"] := {
	"input": fixture.plan([_label], _live("v1.31.6+rke2r1", [_work(5)])),
	"want": [["warning", "stale plan: pool work loses 2 machines (worker)"]],
}

cases["an etcd pool was added since"] := {
	"input": fixture.plan(
		[_label],
		_live("v1.31.6+rke2r1", [_work(3), {"name": "db", "quantity": 2, "etcdRole": true}]),
	),
	"want": [["error", "pool db"]],
}

cases["it was upgraded since"] := {
	"input": fixture.plan([_label], _live("v1.32.2+rke2r1", [_work(3)])),
	"want": [["error", "from v1.32.2+rke2r1"]],
}

cases["a pool was scaled down since"] := {
	"input": fixture.plan([_label], _live("v1.31.6+rke2r1", [_work(2)])),
	"want": [],
}

cases["nothing changed since"] := {
	"input": fixture.plan([_label], _live("v1.31.6+rke2r1", [_work(3)])),
	"want": [],
}

cases["the server lacks the cluster"] := {
	"input": fixture.plan([_label], {"provisioning_clusters": {}}),
	"want": [],
	"unverified": "not-on-server",
}
