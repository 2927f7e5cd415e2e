package cattleguard.rules["role-in-use_test"]

import data.cattleguard.lib.fixture

_delete := fixture.delete("rancher2_role_template.view", {"id": "rt-1", "name": "view"})

_global := fixture.delete("rancher2_global_role.audit", {"id": "gr-1", "name": "audit"})

_live(lookup, items) := object.union(
	{"role_templates": {"rt-1": {}}, "global_roles": {"gr-1": {}}, "users": {"u-1": {"username": "ci"}}},
	{lookup: items},
)

_bound := _live("cluster_role_bindings", {"c-1:b": {"roleTemplateId": "rt-1", "clusterId": "c-1", "userId": "u-1"}})

_group := {"p-1:b": {"roleTemplateId": "rt-1", "projectId": "c-1:p-1", "groupPrincipalId": "github_team://7"}}

cases["another template inherits it"] := {
	"input": fixture.plan(
		[_delete],
		_live("role_templates", {"rt-2": {"name": "on-call", "roleTemplateIds": ["rt-1"]}}),
	),
	"want": [["error", "refused: role view is deleted, but inherited by role template on-call", "role template on-call", "refuses"]],
}

cases["a global role inherits it"] := {
	"input": fixture.plan(
		[_delete],
		_live("global_roles", {"gr-2": {"name": "ops", "inheritedClusterRoles": ["rt-1"]}}),
	),
	"want": [["error", "refused: role view is deleted, but inherited by global role ops", "global role ops"]],
}

cases["it is bound in a cluster"] := {
	"input": fixture.plan([_delete], _bound),
	"want": [["error", "ci in cluster c-1", "will allow"]],
}

cases["it is bound in a project"] := {
	"input": fixture.plan([_delete], _live("project_role_bindings", _group)),
	"want": [["error", "github_team://7"]],
}

cases["its binding goes too"] := {
	"input": fixture.plan(
		[_delete, fixture.delete("rancher2_cluster_role_template_binding.b", {"id": "c-1:b"})],
		_bound,
	),
	"want": [],
}

cases["a global role is bound"] := {
	"input": fixture.plan(
		[_global],
		_live("global_role_bindings", {"grb-1": {"globalRoleId": "gr-1", "userId": "u-1"}}),
	),
	"want": [["error", "deletes role audit, taking it from 1 holder", "1 holder"]],
}

cases["it is built in"] := {
	"input": fixture.plan([object.union(_delete, {"before": {"builtin": true}})], {}),
	"want": [],
}

cases["a role is bound in one cluster of two"] := {
	"input": fixture.plan([fixture.delete("rancher2_role_template.a", {"id": "rt-7", "name": "a"})], {
		"clusters": {"c-1": {"name": "edge"}, "c-2": {"name": "prod"}},
		"role_templates": {"rt-7": {}},
		"cluster_role_bindings": {"crtb-1": {"roleTemplateId": "rt-7", "clusterId": "c-2", "userId": "u-1"}},
	}),
	"want": [["error"]],
	"reach": ["prod"],
}
