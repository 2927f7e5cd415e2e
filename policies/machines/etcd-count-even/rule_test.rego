package cattleguard.rules["etcd-count-even_test"]

import data.cattleguard.lib.fixture

_etcd(name, quantity) := {"name": name, "quantity": quantity, "etcd_role": true}

_cluster(members) := {"name": "prod", "rke_config": [{"machine_pools": members}]}

_new(members) := fixture.plan([fixture.create("rancher2_cluster_v2.prod", _cluster(members))], {})

_edit(before, after) := fixture.plan([fixture.update("rancher2_cluster_v2.prod", _cluster(before), _cluster(after))], {})

_rke1 := {"name": "old", "rke_config": [{"nodes": [{"address": "a", "role": ["etcd"]}, {"address": "b", "role": ["etcd"]}]}]}

cases["a new cluster has two etcd machines"] := {
	"input": _new([_etcd("servers", 2)]),
	"want": [["warning", "survive no failure", "to 3 machines, or to 1"]],
}

cases["two pools add up to four"] := {
	"input": _new([_etcd("a", 3), _etcd("b", 1)]),
	"want": [["warning", "survive 1 failure, as 3 do"]],
}

cases["an RKE1 cluster has two etcd nodes"] := {
	"input": fixture.plan([fixture.create("rancher2_cluster.old", _rke1)], {}),
	"want": [["warning", "rke_config.nodes"]],
}

cases["the only etcd pool grows to two"] := {
	"input": _edit([_etcd("a", 1)], [_etcd("a", 2)]),
	"want": [["warning", "2 etcd machines"]],
}

cases["a lab has one"] := {
	"input": _new([_etcd("a", 1), {"name": "work", "quantity": 1, "worker_role": true}]),
	"want": [],
}

cases["a count is not known yet"] := {
	"input": _new([_etcd("a", 2), _etcd("b", "(unknown)")]),
	"want": [],
}

cases["a new pool comes before the old one goes"] := {
	"input": _edit([_etcd("old", 3)], [_etcd("old", 3), _etcd("new", 3)]),
	"want": [],
}

cases["the new pool grows by one"] := {
	"input": _edit([_etcd("old", 3), _etcd("new", 2)], [_etcd("old", 3), _etcd("new", 3)]),
	"want": [],
}

cases["one machine leaves at a time"] := {
	"input": _edit([_etcd("a", 5)], [_etcd("a", 4)]),
	"want": [],
}

cases["only the workers grow"] := {
	"input": _edit([_etcd("a", 2), {"name": "work", "quantity": 1}], [_etcd("a", 2), {"name": "work", "quantity": 2}]),
	"want": [],
}
