package cattleguard.rules["etcd-restore_test"]

import data.cattleguard.lib.fixture

_edit(before, after) := fixture.update(
	"rancher2_cluster_v2.prod",
	{"id": "fleet-default/prod", "name": "prod", "rke_config": [{"etcd_snapshot_restore": before}]},
	{"rke_config": [{"etcd_snapshot_restore": after}]},
)

_restore(generation) := [{"name": "nightly", "generation": generation}]

cases["the block is added"] := {
	"input": fixture.plan([_edit([], _restore(1))], {}),
	"want": [["error", "snapshot nightly", "goes back to etcd snapshot nightly"]],
}

cases["its generation rises"] := {
	"input": fixture.plan([_edit(_restore(1), _restore(2))], {}),
	"want": [["error"]],
}

cases["the block is removed"] := {
	"input": fixture.plan([_edit(_restore(1), [])], {}),
	"want": [],
}

cases["only its mode changes"] := {
	"input": fixture.plan([_edit(_restore(1), [object.union(_restore(1)[0], {"restore_rke_config": "all"})])], {}),
	"want": [["error"]],
}
