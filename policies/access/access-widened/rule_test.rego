package cattleguard.rules["access-widened_test"]

import data.cattleguard.lib.fixture

_role(edits) := fixture.update("rancher2_role_template.ci", {"id": "rt-1", "name": "ci", "rules": [_rule("pods", "get")]}, edits)

_rule(resource, verb) := {"api_groups": [""], "resources": [resource], "verbs": [verb]}

_held := {"cluster_role_bindings": {"crtb-1": {"roleTemplateId": "rt-1", "clusterId": "c-1", "groupPrincipalId": "github_team://7"}}}

_bind(role) := fixture.create("rancher2_global_role_binding.ada", {"global_role_id": role, "user_id": "u-1"})

_server := {
	"users": {"u-1": {"username": "ada"}},
	"global_roles": {"gr-1": {"inheritedClusterRoles": ["cluster-owner"]}, "gr-2": {}},
	"global_role_bindings": {"grb-1": {"globalRoleId": "gr-2", "userId": "u-1"}},
}

_inherit(id) := fixture.update("rancher2_global_role.ops", {"id": id, "name": "ops"}, {"inherited_cluster_roles": ["cluster-owner"]})

cases["a user becomes an administrator"] := {
	"input": fixture.plan([_bind("admin")], _server),
	"want": [["warning", "user ada global role admin", "administrator"]],
}

cases["an administrator's binding only moves"] := {
	"input": fixture.plan([_bind("admin"), fixture.delete("rancher2_global_role_binding.old", _bind("admin").after)], _server),
	"want": [],
}

cases["a user may sign in"] := {"input": fixture.plan([_bind("user-base")], _server), "want": []}

cases["a user gets a role that is inherited everywhere"] := {
	"input": fixture.plan([_bind("gr-1")], _server),
	"want": [["warning", "cluster-owner in every downstream cluster"]],
}

cases["a held role gets a wildcard"] := {
	"input": fixture.plan([_role({"rules": [_rule("*", "*")]})], _held),
	"want": [["warning", "github_team://7 in cluster c-1", "every verb on every resource"]],
}

cases["a role that nobody holds gets a wildcard"] := {
	"input": fixture.plan([_role({"rules": [_rule("*", "*")]})], {"cluster_role_bindings": {}}),
	"want": [],
}

cases["a held role gets one more verb"] := {"input": fixture.plan([_role({"rules": [_rule("pods", "list")]})], _held), "want": []}

cases["a default role may escalate"] := {
	"input": fixture.plan(
		[fixture.create("rancher2_global_role.all", {"name": "all", "new_user_default": true, "rules": [_rule("roles", "escalate")]})],
		{},
	),
	"want": [["warning", "by default", "escalate on roles"]],
}

cases["a held global role is inherited everywhere"] := {
	"input": fixture.plan([_inherit("gr-2")], _server),
	"want": [["warning", "role cluster-owner in every downstream cluster, to ada"]],
}

cases["a global role that nobody holds is inherited everywhere"] := {"input": fixture.plan([_inherit("gr-3")], _server), "want": []}

_team(role) := fixture.create(
	"rancher2_cluster_role_template_binding.team",
	{"cluster_id": "c-1", "role_template_id": role, "group_principal_id": "t"},
)

cases["a new wildcard role is bound in the same apply"] := {
	"input": fixture.plan(
		[
			fixture.create("rancher2_role_template.all", {"name": "all", "rules": [_rule("*", "*")]}),
			object.union(_team("(unknown)"), {"sources": {"role_template_id": ["rancher2_role_template.all"]}}),
		],
		{},
	),
	"want": [["warning", "Role all will allow", "to group t"]],
}

cases["a team gets a wildcard role that exists"] := {
	"input": fixture.plan(
		[fixture.keep("rancher2_role_template.all", {"id": "rt-9", "name": "all", "rules": [_rule("*", "*")]}), _team("rt-9")],
		{},
	),
	"want": [["warning", "Gives group t role all in cluster c-1"]],
}

cases["a team becomes an ordinary member"] := {"input": fixture.plan([_team("cluster-member")], {}), "want": []}
