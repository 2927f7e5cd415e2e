package cattleguard.rules["flag-ignored_test"]

import data.cattleguard.lib.fixture

_values(version, flags) := {"kubernetes_version": version, "rke_config": [{"machine_global_config": yaml.marshal({"etcd-arg": flags})}]}

_update(before, after) := fixture.plan(
	[fixture.update("rancher2_cluster_v2.prod", object.union(before, {"id": "fleet-default/prod", "name": "prod"}), after)],
	{},
)

_edit(before, after) := _update(_values("v1.32.2+rke2r1", before), _values("v1.32.2+rke2r1", after))

cases["a key is misspelt"] := {
	"input": _edit([], ["quota-backend-byte=8589934592"]),
	"want": [["warning", "no such key", "Write quota-backend-bytes", "etcd-arg.quota-backend-byte"]],
}

cases["a switch has no value"] := {"input": _edit([], ["enable-pprof"]), "want": [["warning", "needs =true"]]}

cases["a space stands for the equals sign"] := {
	"input": _edit([], ["snapshot-count 5000"]),
	"want": [["warning", "ignores snapshot-count"]],
}

cases["a key is from a later etcd"] := {"input": _edit([], ["max-learners=2"]), "want": [["warning", "only with etcd 3.6"]]}

cases["an upgrade drops a key"] := {
	"input": _update(_values("v1.33.5+rke2r1", ["enable-v2=true"]), {"kubernetes_version": "v1.34.1+rke2r1"}),
	"want": [["warning", "etcd 3.6 dropped it"]],
}

cases["a key is real"] := {"input": _edit([], ["--quota-backend-bytes=8589934592"]), "want": []}

cases["the key was ignored before"] := {"input": _edit(["quota=1"], ["quota=1", "snapshot-count=5000"]), "want": []}
