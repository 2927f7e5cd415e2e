package cattleguard.rules["owner-disabled_test"]

import data.cattleguard.lib.fixture

_switched(enabled) := fixture.update("rancher2_user.a", {"id": "u-a", "username": "ann", "enabled": enabled == false}, {"enabled": enabled})

_server(bindings) := object.union(
	{
		"users": {"u-a": {"username": "ann"}, "u-b": {"username": "bo"}, "u-gone": {"enabled": false}},
		"clusters": {"c-1": {"name": "prod"}},
		"projects": {"c-1:p-1": {"name": "shop"}},
		"role_templates": {"cluster-owner": {}, "lead": {"roleTemplateIds": ["cluster-owner"]}},
		"global_roles": {},
		"global_role_bindings": {},
		"cluster_role_bindings": {},
		"project_role_bindings": {},
	},
	bindings,
)

_in_cluster(roles) := _server({"cluster_role_bindings": {user: {"userId": user, "clusterId": "c-1", "roleTemplateId": role} |
	some user, role in roles
}})

_in_project(users) := _server({"project_role_bindings": {user: {"userId": user, "projectId": "c-1:p-1", "roleTemplateId": "project-owner"} |
	some user in users
}})

_disabled(lookups) := fixture.plan([_switched(false)], lookups)

cases["the last owner who can sign in is disabled"] := {
	"input": _disabled(_in_cluster({"u-a": "cluster-owner", "u-gone": "cluster-owner"})),
	"want": [["warning", "user ann", "cluster prod, which is left with no owner"]],
}

cases["one of two owners is disabled, whose role inherits"] := {
	"input": _disabled(_in_cluster({"u-a": "lead", "u-b": "cluster-owner"})),
	"want": [["warning", "owns cluster prod"]],
}

cases["a member is disabled"] := {"input": _disabled(_in_cluster({"u-a": "cluster-member"})), "want": []}

cases["an owner is enabled"] := {"input": fixture.plan([_switched(true)], _in_cluster({"u-a": "cluster-owner"})), "want": []}

cases["an administrator is disabled"] := {
	"input": _disabled(_server({"global_role_bindings": {"b": {"userId": "u-a", "globalRoleId": "admin"}}})),
	"want": [["warning", "an administrator"]],
}

cases["a project's last owner is disabled"] := {"input": _disabled(_in_project(["u-a"])), "want": [["warning", "project shop"]]}

cases["a project keeps another owner"] := {"input": _disabled(_in_project(["u-a", "u-b"])), "want": []}

_new_owner := fixture.create(
	"rancher2_project_role_template_binding.b",
	{"project_id": "c-1:p-1", "role_template_id": "project-owner", "user_id": "u-b"},
)

cases["a project is handed over in the same run"] := {
	"input": fixture.plan([_switched(false), _new_owner], _in_project(["u-a"])),
	"want": [],
}
