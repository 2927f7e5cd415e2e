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
	"want": [["warning", "role all will allow escalate on roles", "by default", "escalate on roles"]],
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
	"want": [["warning", "group t gets wide access through role all", "Gives group t role all in cluster c-1"]],
}

cases["a team becomes an ordinary member"] := {"input": fixture.plan([_team("cluster-member")], {}), "want": []}

_in_namespace(namespace, rule) := {"inherited_namespaced_rules": [{"namespace": namespace, "rules": [rule]}]}

_for_new_users(values) := fixture.plan(
	[fixture.create("rancher2_global_role.all", object.union({"name": "all", "new_user_default": true}, values))],
	{},
)

cases["every new user may do anything in a namespace"] := {
	"input": _for_new_users(_in_namespace("shop", _rule("*", "*"))),
	"want": [["warning", "every verb on every resource in namespace shop of every downstream cluster"]],
}

cases["every new user may read the secrets of kube-system"] := {
	"input": _for_new_users(_in_namespace("kube-system", _rule("secrets", "get"))),
	"want": [["warning", "get on secrets in namespace kube-system"]],
}

cases["every new user may see the pods of kube-system"] := {
	"input": _for_new_users(_in_namespace("kube-system", _rule("pods", "get"))),
	"want": [],
}

cases["every new user may start pods in a sandbox"] := {"input": _for_new_users(_in_namespace("play", _rule("pods", "*"))), "want": []}

cases["what every new user may do is not known"] := {
	"input": _for_new_users({"rules": [{"resources": "(unknown)", "verbs": ["*"]}]}),
	"want": [],
	"unverified": "unknown",
}

cases["a held global role may start pods beside Rancher's agent"] := {
	"input": fixture.plan(
		[fixture.update("rancher2_global_role.ops", {"id": "gr-2", "name": "ops"}, _in_namespace("cattle-system", _rule("pods", "create")))],
		_server,
	),
	"want": [["warning", "create on pods in namespace cattle-system", "to ada"]],
}

cases["a user gets a role with rules in every kube-system"] := {
	"input": fixture.plan(
		[_bind("gr-9")],
		{"global_roles": {"gr-9": {"inheritedNamespacedRules": {"kube-system": [{"resources": ["*"], "verbs": ["*"]}]}}}},
	),
	"want": [["warning", "they get every verb on every resource in namespace kube-system"]],
}

cases["a held external role gets a wildcard"] := {
	"input": fixture.plan([_role({"external": true, "external_rules": [_rule("*", "*")]})], _held),
	"want": [["warning", "every verb on every resource"]],
}

_wildcard := _role({"rules": [_rule("*", "*")]})

cases["a role is held through another"] := {
	"input": fixture.plan([_wildcard], {
		"role_templates": {"rt-2": {"roleTemplateIds": ["rt-1"]}, "rt-3": {"roleTemplateIds": ["rt-2"]}},
		"project_role_bindings": {"prtb-1": {"roleTemplateId": "rt-3", "projectId": "c-2:p-1", "groupPrincipalId": "github_team://7"}},
	}),
	"want": [["warning", "github_team://7 in project c-2:p-1"]],
}

cases["a role is held through a global role"] := {
	"input": fixture.plan([_wildcard], object.union(_server, {"global_roles": {"gr-2": {"inheritedClusterRoles": ["rt-1"]}}})),
	"want": [["warning", "ada in every downstream cluster"]],
}

cases["a role that is bound in two clusters gets a wildcard"] := {
	"input": fixture.plan([_wildcard], object.union(_held, {
		"clusters": {"c-1": {"name": "edge"}, "c-2": {"name": "prod"}, "c-3": {"name": "lab"}},
		"project_role_bindings": {"prtb-1": {"roleTemplateId": "rt-1", "projectId": "c-2:p-1", "userId": "u-1"}},
	})),
	"want": [["warning"]],
	"reach": ["edge", "prod"],
}

cases["a role with a wildcard is bound in a new project"] := {
	"input": fixture.plan(
		[
			_wildcard,
			fixture.create("rancher2_project.shop", {"name": "shop", "cluster_id": "c-2"}),
			object.union(
				fixture.create("rancher2_project_role_template_binding.a", {"project_id": "(unknown)", "role_template_id": "rt-1", "user_id": "u-1"}),
				{"sources": {"project_id": ["rancher2_project.shop"]}},
			),
		],
		{"clusters": {"c-2": {"name": "prod"}}},
	),
	"want": [["warning"]],
	"reach": ["prod"],
}

cases["a new administrator reaches every cluster"] := {
	"input": fixture.plan([_bind("admin")], _server),
	"want": [["warning", "user ada becomes an administrator"]],
	"reach": ["everywhere"],
}

cases["an older snapshot lacks a role's rules in namespaces"] := {
	"input": object.union(
		fixture.plan([_bind("gr-2")], _server),
		{"server": {"version": "v2.15.0"}, "live": {"global_roles": {"edition": 2}}},
	),
	"want": [],
	"unverified": "not-in-snapshot",
}
