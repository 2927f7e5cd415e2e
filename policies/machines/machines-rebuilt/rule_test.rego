package cattleguard.rules["machines-rebuilt_test"]

import data.cattleguard.lib.fixture

_edit(before, after) := fixture.update(
	"rancher2_cluster_v2.prod",
	{"id": "fleet-default/prod", "name": "prod", "cluster_v1_id": "c-1", "rke_config": [{"machine_pools": before}]},
	{"rke_config": [{"machine_pools": after}]},
)

_work(name, quantity) := {"name": name, "quantity": quantity, "worker_role": true}

_config := {
	"id": "fleet-default/nc-1", "name": "nc-1", "kind": "Amazonec2Config",
	"amazonec2_config": [{"instance_type": "t3.large"}],
}

_live(pools) := {
	"machine_configs/amazonec2config": {"fleet-default/nc-1": {"fields": ["instanceType", "rootSize", "zone"]}},
	"provisioning_clusters": {"fleet-default/prod": {
		"metadata": {"name": "prod", "namespace": "fleet-default"},
		"spec": {"rkeConfig": {"machinePools": pools}},
		"status": {"clusterName": "c-1"},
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
	"want": [[
		"warning",
		"5 machines",
		"instance_type",
		"pool web of cluster prod",
		"rebuilds machines: instance_type from t3.large to t3.xlarge",
	]],
}

cases["a default fills a field that the server stores"] := {
	"input": fixture.plan([_set({"root_size": "16"})], _used),
	"want": [["warning", "root_size"]],
}

cases["a default fills a field that the server lacks"] := {
	"input": fixture.plan([_set({"ipv6_address_count": "0"})], _used),
	"want": [],
}

cases["nothing uses the config"] := {
	"input": fixture.plan([_set({"instance_type": "t3.xlarge"})], _live([])),
	"want": [],
}

cases["a pool gets another config"] := {
	"input": fixture.plan([_edit([_on("nc-1")], [_on("nc-2")])], {}),
	"want": [["warning", "from nc-1 to nc-2", "rebuilds pool web: another machine config"]],
}

cases["the new config has the same content"] := {
	"input": fixture.plan([_edit([_on("nc-1")], [_on("(unknown)")]), _renamed], {}),
	"want": [],
}

_gains_role := fixture.plan([_edit([_on("nc-1")], [object.union(_on("nc-1"), {"etcd_role": true})])], {})

cases["a pool gains a role"] := {"input": _gains_role, "want": []}

cases["a pool gains a role on Rancher 2.7"] := {
	"input": object.union(_gains_role, {"server": {"version": "v2.7.9"}}),
	"want": [["warning", "roles become"]],
}

_cleared(driver, field, old) := fixture.update(
	"rancher2_machine_config_v2.nodes", object.union(_config, {driver: [{field: old}]}),
	{driver: [{field: ""}]},
)

_with_defaults(defaults) := _live([{"name": "web", "quantity": 5, "machineConfigRef": {"name": "nc-1"}, "fieldDefaults": defaults}])

cases["a later driver's field is cleared, and the server puts its default back"] := {
	"input": fixture.plan([_cleared("nutanix_config", "boot_type", "legacy")], _with_defaults({"bootType": "legacy"})),
	"want": [],
}

cases["a later driver's field is cleared, and falls to another default"] := {
	"input": fixture.plan([_cleared("nutanix_config", "boot_type", "uefi")], _with_defaults({"bootType": "legacy"})),
	"want": [["warning", "5 machines", "boot_type"]],
}

cases["an older snapshot has no defaults"] := {
	"input": fixture.plan([_cleared("amazonec2_config", "http_protocol_ipv6", "disabled")], _used),
	"want": [],
}

cases["pools change places"] := {
	"input": fixture.plan([_edit([_on("nc-1"), _work("b", 1)], [_work("b", 1), _on("nc-1")])], {}),
	"want": [],
}

_group(edits) := fixture.plan(
	[fixture.update(
		"rancher2_cluster.shop",
		{"name": "shop", "eks_config_v2": [{"node_groups": [_eks]}]},
		{"eks_config_v2": [{"node_groups": [object.union(_eks, edits)]}]},
	)],
	{},
)

_eks := {"name": "web", "desired_size": 6, "max_size": 8, "user_data": null, "launch_template": [{"version": 3}]}

cases["an EKS group gets another launch template"] := {
	"input": _group({"launch_template": [{"version": 2}]}),
	"want": [["warning", "Rebuilds 6 machines", "node group web", "its launch_template changes"]],
}

cases["an EKS group may grow further"] := {"input": _group({"max_size": 12, "user_data": ""}), "want": []}

_driver(block, before, after) := fixture.update(
	"rancher2_machine_config_v2.nodes", object.union(object.remove(_config, ["amazonec2_config"]), {block: [before]}),
	{block: [after]},
)

cases["the provider never sends Azure's Docker port"] := {
	"input": fixture.plan([_driver("azure_config", {"docker_port": ""}, {"docker_port": "2376"})], _used),
	"want": [],
}

cases["a field that is never sent needs no server"] := {
	"input": fixture.plan([_driver("azure_config", {"docker_port": ""}, {"docker_port": "2376"})], {}),
	"want": [],
}

cases["a real edit comes beside the Docker port"] := {
	"input": fixture.plan([_driver("azure_config", {"docker_port": "", "size": "a"}, {"docker_port": "2376", "size": "b"})], _used),
	"want": [["warning", "5 machines", "changes size from a to b."]],
}

cases["the server drops a misnamed field"] := {
	"input": fixture.plan([_driver("google_config", {"sub_network": ""}, {"sub_network": "nodes"})], _used),
	"want": [],
}

cases["a misnamed field was set in Rancher, and the update erases it"] := {
	"input": fixture.plan([_driver("google_config", {"sub_network": "nodes"}, {"sub_network": ""})], _used),
	"want": [["warning", "5 machines", "sub_network"]],
}

cases[$"the image of {block} changes"] := {
	"input": fixture.plan([_driver(block, {"image": "a"}, {"image": "b"})], _used),
	"want": [["warning", "5 machines"]],
} if {
	some driver in ["amazonec2", "azure", "digitalocean", "google", "harvester", "linode", "nutanix", "openstack", "vsphere"]
	block := $"{driver}_config"
}

cases[$"a rebuild names {said}"] := {"input": fixture.plan([_set(settings)], _used), "want": [["warning", said]]} if {
	some said, settings in {
		"changes instance_type from t3.large to m5.large and root_size from unset to 40.": {"instance_type": "m5.large", "root_size": "40"},
		"rebuilds machines: new instance_type, root_size and zone": {"instance_type": "a", "root_size": "40", "zone": "b"},
		"changes instance_type (sensitive:ab).": {"instance_type": "(sensitive:ab)"},
		"from t3.large to a value that is not known yet": {"instance_type": "(unknown)"},
		"changes instance_type to another value.": {"instance_type": "two\nlines"},
	}
}

_paused(pool) := object.union(pool, {"paused": true})

_live_web := {"name": "web", "quantity": 5, "workerRole": true, "machineConfigRef": {"name": "nc-1"}}

_bigger := _set({"instance_type": "t3.xlarge"})

cases["a config is edited under a paused pool"] := {
	"input": fixture.plan([_bigger], _live([_paused(_live_web)])),
	"want": [["warning", "ignored", "Unpausing it will rebuild 5 machines", "waits for paused pool web"]],
}

cases["a config is edited under a paused pool and a running one"] := {
	"input": fixture.plan([_bigger], _live([_paused(_live_web), object.union(_live_web, {"name": "db", "quantity": 2})])),
	"want": [["warning", "Rebuilds 2 machines", "5 machines (worker), once it is unpaused"]],
}

cases["a config is edited, and the same run unpauses the pool"] := {
	"input": fixture.plan([_bigger, _edit([_paused(_on("nc-1"))], [_on("nc-1")])], _live([_paused(_live_web)])),
	"want": [["warning", "Rebuilds 5 machines"]],
}

cases["a config is edited before the same run pauses the pool"] := {
	"input": fixture.plan([_bigger, _edit([_on("nc-1")], [_paused(_on("nc-1"))])], _used),
	"want": [["warning", "Rebuilds 5 machines"]],
}

cases["a pool is paused as it gets another config"] := {
	"input": fixture.plan([_edit([_on("nc-1")], [_paused(_on("nc-2"))])], {}),
	"want": [["warning", "ignored", "from nc-1 to nc-2"]],
}

_of_kind(kind) := object.union(_work("web", 5), {"machine_config": [{"kind": kind, "name": "nodes"}]})

cases["a pool gets a config of the same name and another kind"] := {
	"input": fixture.plan([_edit([_of_kind("AzureConfig")], [_of_kind("LinodeConfig")])], {}),
	"want": [["warning", "becomes a LinodeConfig"]],
}
