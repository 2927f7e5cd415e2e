package cattleguard.rules["cluster-role-lost_test"]

import data.cattleguard.lib.fixture
import data.cattleguard.lib.server_fixture

_master(action, name) := server_fixture.registered(action, name, ["etcd", "controlplane"])

_worker(action, name) := server_fixture.registered(action, name, ["worker"])

_hidden(action, name) := server_fixture.registered(action, name, [])

_made_first(server) := object.union(server, {"create_first": true})

_both_roles := ["etcd", "controlPlane"]

_listed := server_fixture.nodes({"a": _both_roles, "b": _both_roles, "c": _both_roles, "w": ["worker"]})

cases["another provider replaces every etcd server"] := {
	"input": server_fixture.plan([_master("replace", "a"), _made_first(_master("replace", "b"))], {}),
	"want": [
		["error", "aws_instance.a is replaced", "Breaks cluster prod", "every etcd machine (2)", "nodes were not read"],
		["error", "aws_instance.b is replaced after its successor", "create_before_destroy does not wait"],
	],
}

cases["one of three etcd servers is replaced"] := {
	"input": server_fixture.plan([_master("replace", "a"), _master("no-op", "b"), _master("update", "c")], {}),
	"want": [],
}

cases["one of two etcd servers is deleted, and nothing takes it out of etcd"] := {
	"input": server_fixture.plan([_master("delete", "a"), _master("no-op", "b")], {}),
	"want": [["error", "1 of 2 etcd machines left"]],
}

cases["Rancher lists the etcd machines that the plan lacks"] := {
	"input": server_fixture.plan([_master("replace", "a")], _listed),
	"want": [],
}

cases["two stacks each delete a server that has an etcd node's name"] := {
	"input": server_fixture.stacks([[server_fixture.server("delete", "a")], [server_fixture.server("delete", "b")]], _listed),
	"want": [["error", "aws_instance.a", "1 of 3 etcd", "known by its name"], ["error", "aws_instance.b"]],
}

cases["the last worker's server is replaced"] := {
	"input": server_fixture.plan([_worker("replace", "w")], _listed),
	"want": [["error", "every worker (1)"]],
}

cases["the last worker's successor is made first"] := {
	"input": server_fixture.plan([_made_first(_worker("replace", "w"))], _listed),
	"want": [],
}

cases["a new server takes the last worker's place"] := {
	"input": server_fixture.plan([_worker("delete", "w"), _worker("create", "v")], _listed),
	"want": [],
}

cases["the plan shows only a cluster's workers"] := {
	"input": server_fixture.plan([_worker("delete", "w")], {}),
	"want": [],
}

cases["a server that stays has roles that the plan hides"] := {
	"input": server_fixture.plan([_master("delete", "a"), _hidden("no-op", "b")], {}),
	"want": [],
}

cases["a server that goes has roles that the plan hides"] := {
	"input": server_fixture.plan([_hidden("delete", "a"), _hidden("no-op", "b")], {}),
	"want": [],
	"unverified": "unknown",
}

cases["every server goes, and the plan hides their roles"] := {
	"input": server_fixture.plan([_hidden("replace", "a")], {}),
	"want": [["error", "every machine that the plans show (1)"]],
}

cases["the plan has more servers than were looked at"] := {
	"input": json.patch(
		server_fixture.plan([_master("delete", "a")], {}),
		[{"op": "add", "path": "/infrastructure/0/incomplete", "value": true}],
	),
	"want": [],
	"unverified": "unknown",
}

cases["no plan holds the cluster that the servers registered with"] := {
	"input": server_fixture.stacks([[_master("replace", "a")]], {}),
	"want": [["error", "Breaks a cluster that no plan names"]],
}

cases["the servers go with their cluster"] := {
	"input": server_fixture.beside([server_fixture.deleted_cluster], [_master("delete", "a")], {}),
	"want": [],
}

_with_workers(quantity) := fixture.update(
	"rancher2_cluster_v2.prod",
	object.union(server_fixture.cluster.before, {"rke_config": [{"machine_pools": [_control("cp", 1), _work("web", 2)]}]}),
	{"rke_config": [{"machine_pools": [_control("cp", 1), _work("web", quantity)]}]},
)

cases["a pool keeps the workers that the last server does not"] := {
	"input": server_fixture.beside([_with_workers(1)], [_worker("delete", "w")], {}),
	"want": [],
}

cases["a pool and a server lose the last workers together"] := {
	"input": server_fixture.beside([_with_workers(0)], [_worker("delete", "w")], {}),
	"want": [["error", "rancher2_cluster_v2.prod"], ["error", "aws_instance.w", "every worker (3)"]],
}

cases["two clusters have a node of the server's name"] := {
	"input": server_fixture.stacks(
		[[server_fixture.server("delete", "a")]],
		object.union(_listed, {"nodes": {"c-2:a": {"clusterId": "c-2", "nodeName": "a", "etcd": true}}}),
	),
	"want": [],
	"unverified": "unknown",
}
