package cattleguard.rules["role-refused_test"]

import data.cattleguard.lib.fixture

_on(version, given) := object.union(given, {"server": {"version": version}})

_live := {
	"role_templates": {
		"cluster-member": {"name": "Cluster Member", "context": "cluster"},
		"project-member": {"name": "Project Member", "context": "project"},
		"rt-old": {"name": "old", "context": "cluster", "locked": true},
		"rt-child": {"name": "child", "context": "cluster", "roleTemplateIds": ["rt-1"]},
	},
	"global_roles": {"gr-1": {"inheritedClusterRoles": ["rt-old"]}, "user": {}},
	"cluster_role_bindings": {"c-1:b": {"clusterId": "c-1", "roleTemplateId": "cluster-member", "userId": "u-1"}},
}

_plan(changes) := fixture.plan(changes, _live)

_member := {"cluster_id": "c-1", "role_template_id": "cluster-member", "user_id": "u-1"}

_binding(edits) := fixture.create("rancher2_cluster_role_template_binding.a", object.union(_member, edits))

_global(values) := _plan([fixture.create("rancher2_global_role_binding.a", values)])

_role := {"id": "rt-1", "name": "ops", "context": "cluster"}

_edit(edits) := fixture.update("rancher2_role_template.ops", _role, edits)

_rule(rule) := _plan([_edit({"rules": [rule]})])

_inherit(before, after) := _plan([fixture.update(
	"rancher2_global_role.a",
	{"id": "gr-2", "name": "all", "inherited_cluster_roles": before},
	{"inherited_cluster_roles": after},
)])

_with_new_role(context) := _plan([
	fixture.create("rancher2_role_template.new", {"name": "new", "context": context}),
	object.union(
		fixture.create("rancher2_project_role_template_binding.a", {"project_id": "c-1:p-1", "role_template_id": "(unknown)", "user_id": "u-1"}),
		{"sources": {"role_template_id": ["rancher2_role_template.new"]}},
	),
])

_left_to_server(config) := _plan([object.union(
	_binding({"user_id": "(unknown)", "group_principal_id": "(unknown)"}),
	{"config": object.union({"cluster_id": "c-1"}, config)},
)])

_old_binding := fixture.delete("rancher2_cluster_role_template_binding.old", {"id": "c-1:b"})

cases["a project role is bound in a cluster"] := {
	"input": _plan([_binding({"role_template_id": "project-member"})]),
	"want": [["error", "context \"project\"", "\"cluster-member\""]],
}

cases["a new cluster role is bound in a project"] := {
	"input": _with_new_role("cluster"),
	"want": [["error", "is not a project role: it has context \"cluster\""]],
}

cases["the role is locked"] := {
	"input": _plan([_binding({"role_template_id": "rt-old"})]),
	"want": [["error", "old is locked"]],
}

cases["the same apply locks the role"] := {
	"input": _plan([_edit({"locked": true}), _binding({"role_template_id": "rt-1"})]),
	"want": [["error", "ops is locked"]],
}

cases["a binding has two subjects"] := {
	"input": _plan([_binding({"group_principal_id": "github_team://1"})]),
	"want": [["error", "both a user and a group"]],
}

cases["a binding has no subject"] := {
	"input": _left_to_server({}),
	"want": [["error", "refused: the binding names neither a user nor a group", "neither"]],
}

cases["a second binding on 2.14"] := {
	"input": _on("v2.14.0", _plan([_binding({})])),
	"want": [["error", "c-1:b"]],
}

cases["a global role inherits a locked one"] := {
	"input": _global({"global_role_id": "gr-1", "user_id": "u-1"}),
	"want": [["error", "locked role old"]],
}

cases["a rule has no verbs"] := {
	"input": _rule({"api_groups": [""], "resources": ["pods"]}),
	"want": [["error", "no verbs"]],
}

cases["a rule has no groups"] := {
	"input": _rule({"resources": ["pods"], "verbs": ["get"]}),
	"want": [["error", "no api_groups"]],
}

cases["a rule mixes URLs and resources"] := {
	"input": _rule({"non_resource_urls": ["/healthz"], "resources": ["pods"], "verbs": ["get"]}),
	"want": [["error", "beside"]],
}

cases["a project role is administrative"] := {
	"input": _plan([_edit({"context": "project", "administrative": true})]),
	"want": [["error", "administrative"]],
}

cases["roles inherit in a circle"] := {
	"input": _plan([_edit({"role_template_ids": ["rt-child"]})]),
	"want": [["error", "through rt-child"]],
}

cases["a global role inherits a project role"] := {
	"input": _inherit([], ["project-member"]),
	"want": [["error", "not a cluster role"]],
}

cases["a second binding on 2.13"] := {
	"input": _on("v2.13.0", _plan([_binding({})])),
	"want": [],
}

cases["the first binding is deleted"] := {
	"input": _on("v2.14.0", _plan([_binding({}), _old_binding])),
	"want": [],
}

cases["another user gets the role"] := {
	"input": _on("v2.14.0", _plan([_binding({"user_id": "u-2"})])),
	"want": [],
}

cases["a new project role is bound in a project"] := {
	"input": _with_new_role("project"),
	"want": [],
}

cases["the subject is made in the same apply"] := {
	"input": _left_to_server({"user_id": "(unknown)"}),
	"want": [],
}

cases["a user has both kinds of id"] := {
	"input": _plan([_binding({"user_principal_id": "local://u-1"})]),
	"want": [],
}

cases["a group gets a global role"] := {
	"input": _global({"global_role_id": "user", "group_principal_id": "github_team://1"}),
	"want": [],
}

cases["a rule is for the core group"] := {
	"input": _rule({"api_groups": [null], "resources": ["pods"], "verbs": ["get"]}),
	"want": [],
}

cases["a rule is for URLs"] := {
	"input": _rule({"non_resource_urls": ["/healthz"], "verbs": ["get"]}),
	"want": [],
}

cases["a rule's verbs are not known yet"] := {
	"input": _rule({"api_groups": ["apps"], "resources": ["*"], "verbs": "(unknown)"}),
	"want": [],
}

cases["a cluster role is administrative"] := {
	"input": _plan([_edit({"administrative": true})]),
	"want": [],
}

cases["a role inherits another"] := {
	"input": _plan([_edit({"role_template_ids": ["cluster-member"]})]),
	"want": [],
}

cases["a locked role was inherited before"] := {
	"input": _inherit(["rt-old"], ["rt-old", "cluster-member"]),
	"want": [],
}

cases["a role becomes external with no rules"] := {
	"input": _plan([_edit({"external": true})]),
	"want": [["error", "no external_rules"]],
}

cases["a new role has external rules and is not external"] := {
	"input": _plan([fixture.create("rancher2_role_template.a", {"name": "a", "external_rules": [{"verbs": ["get"]}]})]),
	"want": [["error", "is not external"]],
}

cases["an update leaves out the external rules of an ordinary role"] := {
	"input": _plan([_edit({"external_rules": [{"verbs": ["get"]}]})]),
	"want": [],
}

cases["an outside user is bound with no login provider"] := {
	"input": fixture.plan([_binding({"user_principal_id": "github_user://1"})], {"auth_configs": {"local": {"enabled": true}, "github": {}}}),
	"want": [["error", "no login provider"]],
}

cases["an outside user is bound with a login provider"] := {
	"input": fixture.plan([_binding({"user_principal_id": "github_user://1"})], {"auth_configs": {"github": {"enabled": true}}}),
	"want": [],
}
