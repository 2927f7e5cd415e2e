package cattleguard.rules["machines-removed_test"]

import data.cattleguard.lib.fixture

_edit(before, after) := fixture.update(
	"rancher2_cluster_v2.prod",
	{"id": "fleet-default/prod", "name": "prod", "rke_config": [{"machine_pools": before}]},
	{"rke_config": [{"machine_pools": after}]},
)

_work(name, quantity) := {"name": name, "quantity": quantity, "worker_role": true}

_v3(before, after) := fixture.update("rancher2_cluster.prod", object.union({"id": "c-1", "name": "prod"}, before), after)

_hosted(config, list, before, after) := _v3({config: [{list: before}]}, {config: [{list: after}]})

_node_pool := {"id": "c-1:np-1", "cluster_id": "c-1", "name": "work", "quantity": 4, "worker": true, "etcd": true}

_nodes(addresses) := {"rke_config": [{"nodes": [{"address": address, "role": ["worker"]} | some address in addresses]}]}

cases["a pool is removed"] := {
	"input": fixture.plan([_edit([_work("batch", 4), _work("web", 5)], [_work("web", 5)])], {}),
	"want": [[
		"warning",
		"pool batch is removed with its 4 machines (worker)",
		"not drained",
		"shrinks",
		"pool batch is removed, with 4 workers",
	]],
}

cases["a pool is renamed"] := {
	"input": fixture.plan([_edit([_work("web", 5)], [_work("www", 5)])], {}),
	"want": [["warning", "renaming it to www", "destroys"]],
}

cases["a pool shrinks, drained"] := {
	"input": fixture.plan(
		[_edit([_work("web", 5)], [object.union(_work("web", 3), {"drain_before_delete": true})])],
		{},
	),
	"want": [["warning", "from 5 to 3", "can hold the workloads", "pool web shrinks: 5 to 3 workers"]],
}

cases["the quantity is left out"] := {
	"input": fixture.plan([_edit([_work("web", 5)], [_work("web", null)])], {}),
	"want": [["warning", "from 5 to 1"]],
}

cases["pools change places and grow"] := {
	"input": fixture.plan([_edit([_work("a", 1), _work("b", 5)], [_work("b", 6), _work("a", 1)])], {}),
	"want": [],
}

cases["the quantity is unknown"] := {
	"input": fixture.plan([_edit([_work("web", 5)], [_work("web", "(unknown)")])], {}),
	"want": [],
	"unverified": "unknown",
}

cases["the list is unknown"] := {
	"input": fixture.plan([_edit([_work("web", 5)], "(unknown)")], {}),
	"want": [],
	"unverified": "unknown",
}

cases["an EKS node group goes"] := {
	"input": fixture.plan(
		[_hosted("eks_config_v2", "node_groups", [{"name": "gpu", "desired_size": 2}], [])],
		{},
	),
	"want": [["warning", "node group gpu", "2 machines"]],
}

cases["an AKS pool shrinks"] := {
	"input": fixture.plan(
		[_hosted("aks_config_v2", "node_pools", [{"name": "a", "count": 3}], [{"name": "a", "count": 2}])],
		{},
	),
	"want": [["warning", "from 3 to 2"]],
}

cases["a GKE pool goes"] := {
	"input": fixture.plan(
		[_hosted("gke_config_v2", "node_pools", [{"name": "a", "initial_node_count": 3}], [])],
		{},
	),
	"want": [["warning", "3 machines"]],
}

cases["an RKE1 node goes"] := {
	"input": fixture.plan([_v3(_nodes(["n1", "n2"]), _nodes(["n2"]))], {}),
	"want": [["warning", "node n1"]],
}

cases["a node pool is deleted"] := {
	"input": fixture.plan([fixture.delete("rancher2_node_pool.work", _node_pool)], {}),
	"want": [["warning", "4 machines (etcd, worker)", "destroys"]],
}

cases["a node pool loses a role"] := {
	"input": fixture.plan([fixture.update("rancher2_node_pool.work", _node_pool, {"etcd": false})], {}),
	"want": [["warning", "loses etcd"]],
}

_aks(autoscaled) := fixture.update(
	"rancher2_cluster.aks",
	{"id": "c-1", "name": "aks", "aks_config_v2": [{"node_pools": [{"name": "user", "count": 6, "enable_auto_scaling": autoscaled}]}]},
	{"aks_config_v2": [{"node_pools": [{"name": "user", "count": 2, "enable_auto_scaling": autoscaled}]}]},
)

cases["an AKS pool that scales itself gets a lower count"] := {"input": fixture.plan([_aks(true)], {}), "want": []}

cases["a fixed AKS pool gets a lower count"] := {"input": fixture.plan([_aks(false)], {}), "want": [["warning", "Removes 4 machines"]]}

_with_roles(roles) := {
	"id": "fleet-default/prod",
	"name": "prod",
	"rke_config": [{"machine_pools": [object.union({"name": "all"}, roles)]}],
}

cases["a machine pool loses a role"] := {
	"input": fixture.plan(
		[fixture.update("rancher2_cluster_v2.prod", _with_roles({"etcd_role": true, "worker_role": true}), _with_roles({"etcd_role": true}))],
		{},
	),
	"want": [["warning", "pool all, 1 machine, loses worker", "pool all loses role worker"]],
}

cases["a node pool's cluster goes by its name"] := {
	"input": fixture.plan(
		[fixture.delete("rancher2_node_pool.work", {"id": "c-1:np-1", "cluster_id": "c-1", "name": "work", "quantity": 2})],
		{"clusters": {"c-1": {"name": "prod"}}},
	),
	"want": [["warning", "from cluster prod"]],
}

cases["two pools shrink"] := {
	"input": fixture.plan([_edit([_work("a", 3), _work("b", 5)], [_work("a", 2), _work("b", 3)])], {}),
	"want": [["warning", "shrinks", "loses 3 machines: pool a and pool b"]],
}

cases["a node pool is deleted, and another keeps its roles"] := {
	"input": fixture.plan(
		[
			fixture.delete("rancher2_node_pool.work", _node_pool),
			fixture.keep("rancher2_node_pool.other", object.union(_node_pool, {"id": "c-1:np-2", "name": "other"})),
		],
		{},
	),
	"want": [["warning", "shrinks"]],
}
