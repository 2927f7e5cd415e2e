package cattleguard.rules["cluster-role-missing_test"]

import data.cattleguard.lib.fixture

_values(pools) := {"name": "prod", "rke_config": [{"machine_pools": pools}]}

_new(pools) := fixture.plan([fixture.create("rancher2_cluster_v2.prod", _values(pools))], {})

_servers := {"name": "servers", "quantity": 3, "etcd_role": true, "control_plane_role": true}

_workers(fields) := object.union({"name": "web", "quantity": 2, "worker_role": true}, fields)

cases["there are only servers"] := {
	"input": _new([_servers]),
	"want": [["error", "role worker", "worker_role = true", "never comes up: no machine has role worker"]],
}

cases["there are only workers"] := {
	"input": _new([_workers({})]),
	"want": [["error", "roles control plane and etcd", "control_plane_role = true\netcd_role = true"]],
}

cases["the only worker pool is empty"] := {
	"input": _new([_servers, _workers({"quantity": 0})]),
	"want": [["error", "pool web: 0 machines", "Give pool web a quantity"]],
}

cases["the only worker pool is paused"] := {
	"input": _new([_servers, _workers({"paused": true})]),
	"want": [["error", "pool web is paused"]],
}

cases["a second worker pool is empty"] := {"input": _new([_servers, _workers({}), _workers({"name": "gpu", "quantity": 0})]), "want": []}

cases["one pool has every role, and no quantity"] := {
	"input": _new([object.union(_servers, {"worker_role": true, "quantity": null})]),
	"want": [],
}

cases["a quantity and a role cannot be read"] := {
	"input": _new([_servers, _workers({"quantity": "(unknown)", "worker_role": "(sensitive:ab)"})]),
	"want": [],
}

cases["a custom cluster has no pools"] := {"input": _new("(unknown)"), "want": []}

cases["a running custom cluster gets a worker pool"] := {
	"input": fixture.plan([fixture.update("rancher2_cluster_v2.prod", _values([]), _values([_workers({})]))], {}),
	"want": [],
}
