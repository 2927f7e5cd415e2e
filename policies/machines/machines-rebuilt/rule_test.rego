package cattleguard.rules["machines-rebuilt_test"]

import data.cattleguard.lib.fixture
import data.cattleguard.rules["machines-rebuilt"] as rule

test_cases[name] if {
	some name, case in cases
	found := rule.findings with input as case.input
	fixture.expect(found, case.want)
}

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

_set(settings) := fixture.update(
	"rancher2_machine_config_v2.nodes", _config,
	{"amazonec2_config": [object.union(_config.amazonec2_config[0], settings)]},
)

_renamed := fixture.replacement("rancher2_machine_config_v2.nodes", _config, {"name": "(unknown)"})

cases["a config is edited under a cluster of another state"] := {
	"input": fixture.plan([_set({"instance_type": "t3.xlarge"})], _used),
	"want": [["warning", "5 machines", "instance_type", "pool web of cluster prod"]],
}

cases["a default fills a field that the server stores"] := {
	"input": fixture.plan([_set({"root_size": "16"})], _used),
	"want": [["warning", "root_size"]],
}

cases["a default fills a field that the server lacks"] := {
	"input": fixture.plan([_set({"ipv6_address_count": "0"})], _used),
	"want": [["note", "Rebuilds nothing"]],
}

cases["nothing uses the config"] := {
	"input": fixture.plan([_set({"instance_type": "t3.xlarge"})], _live([])),
	"want": [],
}

cases["a pool gets another config"] := {
	"input": fixture.plan([_edit([_on("nc-1")], [_on("nc-2")])], {}),
	"want": [["warning", "from nc-1 to nc-2"]],
}

cases["the new config has the same content"] := {
	"input": fixture.plan([_edit([_on("nc-1")], [_on("(unknown)")]), _renamed], {}),
	"want": [],
}

cases["a pool gains a role"] := {
	"input": fixture.plan([_edit([_work("web", 5)], [object.union(_work("web", 5), {"etcd_role": true})])], {}),
	"want": [["warning", "roles become"]],
}

cases["pools change places"] := {
	"input": fixture.plan([_edit([_on("nc-1"), _work("b", 1)], [_work("b", 1), _on("nc-1")])], {}),
	"want": [],
}
