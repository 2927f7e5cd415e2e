package cattleguard.rules["machine-config-unresolved_test"]

import data.cattleguard.lib.fixture

_pool(kind, name) := {"name": "work", "machine_config": [{"kind": kind, "name": name}]}

_old := _pool("Amazonec2Config", "nc-a")

_config(pools) := {"rke_config": [{"machine_pools": pools}]}

_edit(pools) := fixture.update("rancher2_cluster_v2.a", _config([_old]), _config(pools))

_big := fixture.create(`rancher2_machine_config_v2.big["eu"]`, {"name": "(unknown)"})

_credential := fixture.create("rancher2_cloud_credential.own", {"id": "(unknown)"})

_with_credential(planned, sources) := object.union(_edit([object.union(_old, {"quantity": 2, "cloud_credential_secret_name": planned})]), {
	"config": _config([{"cloud_credential_secret_name": "(unknown)"}]),
	"sources": {"rke_config.machine_pools.cloud_credential_secret_name": sources},
})

cases["a pool is switched to a new config"] := {
	"input": fixture.plan([_edit([_pool("Amazonec2Config", "")]), _big], {}),
	"want": [["error", "pool work", "-target='rancher2_machine_config_v2.big[\"eu\"]'"]],
}

cases["a new cluster spells out the kind"] := {
	"input": fixture.plan([fixture.create("rancher2_cluster_v2.a", _config([_pool("Amazonec2Config", "")])), _big], {}),
	"want": [["error", "inconsistent final plan"]],
}

cases["a pool gets a new credential"] := {
	"input": fixture.plan([_with_credential("", ["rancher2_cloud_credential.own"]), _credential], {}),
	"want": [["error", "-target='rancher2_cloud_credential.own'"]],
}

cases["an appended pool has both by reference"] := {
	"input": fixture.plan([_edit([_old, _pool("(unknown)", "(unknown)")]), _big], {}),
	"want": [],
}

cases["the config was made before"] := {
	"input": fixture.plan([_edit([_pool("Amazonec2Config", "nc-b")]), _big], {}),
	"want": [],
}

cases["the credential is planned as unknown"] := {
	"input": fixture.plan([_with_credential("(unknown)", ["rancher2_cloud_credential.own"]), _credential], {}),
	"want": [],
}

cases["the pool's credential is an empty variable"] := {
	"input": fixture.plan([_with_credential("", []), _credential], {}),
	"want": [],
}
