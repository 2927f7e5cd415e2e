package cattleguard.rules["machines-removed_test"]

import data.cattleguard.lib.server_fixture

_listed := server_fixture.nodes({"a": ["etcd", "controlPlane"], "v": ["worker"], "w": ["worker"]})

cases["another provider deletes a server that has a node's name"] := {
	"input": server_fixture.stacks([[server_fixture.server("delete", "w")]], _listed),
	"want": [["warning", "Removes 1 machine (worker) from cluster prod", "is deleted: it is node w (worker), known by its name"]],
}

cases["a server with the registration command is replaced, and its name is marked"] := {
	"input": server_fixture.plan([object.union(server_fixture.registered("replace", "w", ["worker"]), {"name_marked": true})], {}),
	"want": [["warning", "it is a node (worker), known by its registration command"]],
}

cases["the server is no node"] := {
	"input": server_fixture.stacks([[server_fixture.server("delete", "bastion")]], _listed),
	"want": [],
}

cases["a node's server is only updated"] := {
	"input": server_fixture.plan([server_fixture.registered("update", "w", ["worker"])], _listed),
	"want": [],
}

cases["a node's server goes with its cluster"] := {
	"input": server_fixture.beside([server_fixture.deleted_cluster], [server_fixture.server("delete", "w")], _listed),
	"want": [],
}
