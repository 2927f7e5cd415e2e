package cattleguard.rules["data-directory-refused_test"]

import data.cattleguard.lib.fixture

_prod := {"id": "fleet-default/prod", "name": "prod", "rke_config": [{"chart_values": ""}], "agent_env_vars": []}

_plan(change) := object.union(fixture.plan([change], {"settings": {}}), {"server": {"version": "v2.13.0"}})

_edit(before, edits) := _plan(fixture.update("rancher2_cluster_v2.a", object.union(_prod, before), edits))

_new(values) := _plan(fixture.create("rancher2_cluster_v2.a", object.union(_prod, values)))

_directories(values) := {"rke_config": [{"data_directories": [values]}]}

_old_directory := {"agent_env_vars": [{"name": "CATTLE_AGENT_VAR_DIR", "value": "/data"}]}

cases["the agent's directory is added"] := {
	"input": _edit({}, _old_directory),
	"want": [["error", "CATTLE_AGENT_VAR_DIR"]],
}

cases["a directory ends in a slash"] := {
	"input": _new(_directories({"k8s_distro": "/data/"})),
	"want": [["error", "/data/"]],
}

cases["one directory is in another"] := {
	"input": _new(_directories({"k8s_distro": "/data", "provisioning": "/data/p"})),
	"want": [["error", "directly in it"]],
}

cases["a directory is set later"] := {
	"input": _edit({}, _directories({"k8s_distro": "/data"})),
	"want": [["error", "refused: data directory k8s_distro is fixed"]],
}

cases["the agent's directory moves to its block"] := {
	"input": _edit(_old_directory, object.union({"agent_env_vars": []}, _directories({"system_agent": "/data"}))),
	"want": [],
}

cases["directories lie side by side"] := {
	"input": _new(_directories({"k8s_distro": "/data/rke2", "provisioning": "/data/p", "system_agent": ""})),
	"want": [],
}

cases["one directory is deep in another"] := {
	"input": _new(_directories({"k8s_distro": "/data", "provisioning": "/data/a/p"})),
	"want": [],
}
