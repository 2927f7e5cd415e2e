package cattleguard.rules["machine-config-in-use_test"]

import data.cattleguard.lib.fixture

_edit(before, after) := fixture.update(
	"rancher2_cluster_v2.prod",
	{"id": "fleet-default/prod", "name": "prod", "rke_config": [{"machine_pools": before}]},
	{"rke_config": [{"machine_pools": after}]},
)

_work(name, quantity) := {"name": name, "quantity": quantity, "worker_role": true}

_config := {
	"id": "fleet-default/nc-1", "name": "nc-1", "kind": "Amazonec2Config",
	"amazonec2_config": [{"instance_type": "t3.large"}],
}

_live(pools) := {
	"machine_configs/amazonec2config": {"fleet-default/nc-1": {"fields": ["instanceType", "rootSize"]}},
	"provisioning_clusters": {"fleet-default/prod": {
		"metadata": {"name": "prod", "namespace": "fleet-default"},
		"spec": {"rkeConfig": {"machinePools": pools}},
	}},
}

_used := _live([{"name": "web", "quantity": 5, "workerRole": true, "machineConfigRef": {"name": "nc-1"}}])

_on(config) := object.union(_work("web", 5), {"machine_config": [{"name": config}]})

_delete := fixture.delete("rancher2_machine_config_v2.nodes", _config)

cases["a pool uses it"] := {
	"input": fixture.plan([_delete], _used),
	"want": [["error", "cluster prod", "5 machines", "deletes the machine config of pool"]],
}

cases["the pool goes in the same apply"] := {
	"input": fixture.plan([_delete, _edit([_on("nc-1")], [])], _used),
	"want": [],
}

cases["offline the state knows a user"] := {
	"input": fixture.plan([_delete, _edit([_on("nc-1")], [_on("nc-1")])], {}),
	"want": [["error", "cluster prod"]],
	"unverified": "offline",
}

cases["nothing uses it"] := {
	"input": fixture.plan([_delete], _live([])),
	"want": [],
}
