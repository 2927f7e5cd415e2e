package cattleguard.rules["flag-stops-component_test"]

import data.cattleguard.lib.fixture

_values(version, config) := {"kubernetes_version": version, "rke_config": [{"machine_global_config": yaml.marshal(config)}]}

_update(before, after) := fixture.plan(
	[fixture.update("rancher2_cluster_v2.prod", object.union(before, {"id": "fleet-default/prod", "name": "prod"}), after)],
	{},
)

_edit(key, before, after) := _update(_values("v1.32.2+rke2r1", {key: before}), _values("v1.32.2+rke2r1", {key: after}))

cases["a value is out of bounds"] := {
	"input": _edit("kubelet-arg", [], ["--max-pods=-1"]),
	"want": [["error", "the kubelet does not start", "rke_config.machine_global_config.kubelet-arg.max-pods"]],
}

cases["the last value counts"] := {"input": _edit("kubelet-arg", [], ["max-pods=-1", "max-pods=200"]), "want": []}

cases["the fault was there before"] := {"input": _edit("kubelet-arg", ["max-pods=-1"], ["max-pods=-1", "v=2"]), "want": []}
