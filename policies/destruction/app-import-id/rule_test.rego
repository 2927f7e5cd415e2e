package cattleguard.rules["app-import-id_test"]

import data.cattleguard.lib.fixture

_imported(id, name) := fixture.replacement(
	"rancher2_app_v2.metrics",
	{"id": id, "cluster_id": "local", "name": name, "namespace": ""},
	{"name": "metrics", "namespace": "configured"},
)

_live := {"apps/local": {"obs/metrics": {"metadata": {"name": "metrics", "namespace": "obs"}}}}

cases["the server knows the namespace"] := {
	"input": fixture.plan([_imported("local.metrics", "")], _live),
	"want": [["error", "terraform import 'rancher2_app_v2.metrics' 'local.obs/metrics'"]],
}

cases["offline the configuration does"] := {
	"input": fixture.plan([_imported("local.metrics", "")], {}),
	"want": [["error", "local.configured/metrics"]],
}

cases["an import block has the short id"] := {
	"input": fixture.plan([object.union(_imported("local.metrics", ""), {"importing": true})], _live),
	"want": [["error", "refused: app metrics was imported without its namespace", "id = \"local.obs/metrics\""]],
}

cases["the id is whole"] := {
	"input": fixture.plan([_imported("local.obs/metrics", "metrics")], _live),
	"want": [],
}
