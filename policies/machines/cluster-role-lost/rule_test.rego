package cattleguard.rules["cluster-role-lost_test"]

import data.cattleguard.lib.fixture

_edit(before, after) := fixture.update(
	"rancher2_cluster_v2.prod",
	{"id": "fleet-default/prod", "name": "prod", "rke_config": [{"machine_pools": before}]},
	{"rke_config": [{"machine_pools": after}]},
)

_work(name, quantity) := {"name": name, "quantity": quantity, "worker_role": true}

_v3(before, after) := fixture.update("rancher2_cluster.prod", object.union({"id": "c-1", "name": "prod"}, before), after)

_control(name, quantity) := {"name": name, "quantity": quantity, "etcd_role": true, "control_plane_role": true}

_node_pool(id) := {"id": id, "cluster_id": "c-1", "name": id, "quantity": 1, "etcd": true}

_drop(id) := fixture.delete($"rancher2_node_pool.{id}", _node_pool(id))

_live := {"node_pools": {id: {"name": id, "clusterId": "c-1", "quantity": 1, "etcd": true} | some id in ["a", "b", "c"]}}

cases["etcd goes from three to one"] := {
	"input": fixture.plan([_edit([_control("cp", 3)], [_control("cp", 1)])], {}),
	"want": [["error", "May stall", "keeps 1 of 3 etcd machines", "may lose etcd quorum: 3 to 1"]],
}

cases["etcd goes from four to two"] := {
	"input": fixture.plan([_edit([_control("cp", 4)], [_control("cp", 2)])], {}),
	"want": [["error", "May stall"]],
}

cases["etcd goes from five to three"] := {
	"input": fixture.plan([_edit([_control("cp", 5)], [_control("cp", 3)])], {}),
	"want": [],
}

cases["the etcd pool is renamed"] := {
	"input": fixture.plan([_edit([_control("cp", 3)], [_control("new", 3)])], {}),
	"want": [["error", "every etcd machine", "every control plane machine", "loses every etcd machine and its control plane"]],
}

cases["the control plane role is taken away"] := {
	"input": fixture.plan(
		[_edit([_control("cp", 3)], [object.union(_control("cp", 3), {"control_plane_role": false})])],
		{},
	),
	"want": [["error", "every control plane machine (3)"]],
}

cases["the last workers go"] := {
	"input": fixture.plan([_edit([_work("web", 2)], [_work("web", 0)])], {}),
	"want": [["error", "every worker"]],
}

cases["the workers are renamed"] := {
	"input": fixture.plan([_edit([_work("web", 2)], [_work("www", 2)])], {}),
	"want": [],
}

cases["the last EKS node group goes"] := {
	"input": fixture.plan(
		[_v3({"eks_config_v2": [{"node_groups": [{"name": "a", "desired_size": 2}]}]}, {"eks_config_v2": [{}]})],
		{},
	),
	"want": [["error", "every worker"]],
}

cases["two of three etcd node pools go"] := {
	"input": fixture.plan([_drop("a"), _drop("b")], _live),
	"want": [["error", "1 of 3"]],
}

cases["one of three etcd node pools goes"] := {
	"input": fixture.plan([_drop("a")], _live),
	"want": [],
}

cases["a node pool grows"] := {
	"input": fixture.plan([fixture.update("rancher2_node_pool.a", _node_pool("a"), {"quantity": 3})], {}),
	"want": [],
}

_etcd_pool(id) := {"id": id, "cluster_id": "c-9", "name": id, "quantity": 1, "etcd": true}

_three_pools := {"node_pools": {id: {"name": id, "clusterId": "c-9", "quantity": 1, "etcd": true} | some id in ["np-a", "np-b", "np-c"]}}

cases["two stacks each remove one of three etcd pools"] := {
	"input": fixture.run(
		{stack: [fixture.delete("rancher2_node_pool.etcd", _etcd_pool($"np-{stack}"))] | some stack in ["a", "b"]},
		_three_pools,
	),
	"want": [["error", "etcd quorum", "in stack a", "in stack b"], ["error", "etcd quorum", "in stack a", "in stack b"]],
}

cases["etcd goes from two to one"] := {"input": fixture.plan([_edit([_control("cp", 2)], [_control("cp", 1)])], {}), "want": []}

cases["etcd goes from two to one, and the last workers go"] := {
	"input": fixture.plan([_edit([_control("cp", 2), _work("web", 1)], [_control("cp", 1)])], {}),
	"want": [["error", "it loses every worker (1)."]],
}

cases["one of two etcd machines stays, and loses the role"] := {
	"input": fixture.plan([_edit([_control("a", 1), _control("b", 1)], [_control("a", 1), _work("b", 1)])], {}),
	"want": [["error", "etcd quorum, with 1 of 2", "loses etcd quorum: 2 to 1"]],
}

_etcd_nodes(addresses) := {"rke_config": [{"nodes": [{"address": address, "role": ["etcd"]} | some address in addresses]}]}

cases["an RKE1 cluster goes from two etcd nodes to one"] := {
	"input": fixture.plan([_v3(_etcd_nodes(["a", "b"]), _etcd_nodes(["a"]))], {}),
	"want": [["error", "etcd quorum"]],
}
