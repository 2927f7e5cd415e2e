package cattleguard.rules["node-template-in-use_test"]

import data.cattleguard.lib.fixture

_delete := fixture.delete("rancher2_node_template.small", {"id": "nt-1", "name": "small"})

_live(pool_template, node_template) := {
	"node_templates": {"nt-1": {}},
	"clusters": {"c-1": {"name": "prod"}},
	"node_pools": {"np-1": {"name": "work", "clusterId": "c-1", "nodeTemplateId": pool_template}},
	"nodes": {"m-1": {"nodeName": "work1", "clusterId": "c-1", "nodePoolId": "np-1", "nodeTemplateId": node_template}},
}

_pool_first := object.union(
	fixture.delete("rancher2_node_pool.work", {"id": "np-1"}),
	{"depends_on": ["rancher2_node_template.small"]},
)

cases["a pool uses it"] := {
	"input": fixture.plan([_delete], _live("nt-1", "nt-1")),
	"want": [["error", "used by node pool work of cluster prod, and"]],
}

cases["an old node still uses it"] := {
	"input": fixture.plan([_delete], _live("nt-2", "nt-1")),
	"want": [["error", "node work1", "refused: node template"]],
}

cases["the pool is deleted first"] := {
	"input": fixture.plan([_delete, _pool_first], _live("nt-1", "nt-1")),
	"want": [],
}

cases["nothing uses it"] := {
	"input": fixture.plan([_delete], _live("nt-2", "nt-2")),
	"want": [],
}
