package cattleguard.rules["import-takes-node-groups_test"]

import data.cattleguard.lib.fixture

_eks(imported, groups) := {"name": "edge", "eks_config_v2": [{"imported": imported, "node_groups": [{"name": name} | some name in groups]}]}

_create(imported, groups) := fixture.plan([fixture.create("rancher2_cluster.edge", _eks(imported, groups))], {})

_update(before, after) := fixture.plan([fixture.update("rancher2_cluster.edge", _eks(true, before), _eks(true, after))], {})

cases["an import lists one group"] := {"input": _create(true, ["ingress"]), "want": [["warning", "cluster edge but ingress"]]}

cases["an import lists none"] := {"input": _create(true, []), "want": []}

cases["a new cluster lists one"] := {"input": _create(false, ["ingress"]), "want": []}

cases["an imported cluster starts to list one"] := {
	"input": _update([], ["ingress"]),
	"want": [["warning", "deletes every node group but ingress"]],
}

cases["an imported cluster lists one more"] := {"input": _update(["a"], ["a", "b"]), "want": []}
