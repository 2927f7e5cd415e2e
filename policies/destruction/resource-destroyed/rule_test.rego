package cattleguard.rules["resource-destroyed_test"]

import data.cattleguard.lib.fixture

_token := {"id": "token-1", "name": "token-1", "ttl": 60}

cases["a secret is deleted"] := {
	"input": fixture.plan([fixture.delete("rancher2_secret_v2.db", {"id": "c-1.a/db", "name": "db"})], {}),
	"want": [["error", "deletes secret db", "secret db"]],
}

cases["a secret is replaced"] := {
	"input": fixture.plan(
		[fixture.replacement("rancher2_secret_v2.db", {"id": "c-1.a/db", "name": "db", "namespace": "a"}, {"namespace": "b"})],
		{},
	),
	"want": [["warning", "deletes secret db and makes a new one", "forced by namespace"]],
}

cases["a user is replaced"] := {
	"input": fixture.plan(
		[fixture.replacement("rancher2_user.ci", {"id": "u-1", "username": "ci"}, {"username": "bot"})],
		{},
	),
	"want": [["error", "deletes user ci and makes a new one", "bindings and tokens"]],
}

cases["a token is deleted"] := {
	"input": fixture.plan([fixture.delete("rancher2_token.ci", _token)], {}),
	"want": [["warning", "deletes token token-1", "stops working"]],
}

cases["a token comes straight back"] := {
	"input": fixture.plan([fixture.replacement("rancher2_token.ci", _token, {"ttl": 90})], {}),
	"want": [["note", "token token-1 is made anew at once", "straight back"]],
}

cases["a binding comes straight back"] := {
	"input": fixture.plan(
		[fixture.replacement(
			"rancher2_global_role_binding.a",
			{"id": "grb-1", "name": "a", "user_id": "u-1", "global_role_id": "user"},
			{"name": "b"},
		)],
		{},
	),
	"want": [["note", "nobody loses a role: another binding gives the same"]],
}

cases["only the state changes"] := {
	"input": fixture.plan([fixture.delete("rancher2_cluster_sync.wait", {"id": "c-1"})], {}),
	"want": [],
}

_member(user) := {"id": user, "cluster_id": "c-1", "role_template_id": "cluster-member", "user_id": user}

cases["a member is promoted"] := {
	"input": fixture.plan(
		[fixture.replacement("rancher2_cluster_role_template_binding.a", _member("u-a"), {"role_template_id": "cluster-owner"})],
		{},
	),
	"want": [["warning", "loses role cluster-member, and gets role cluster-owner"]],
}

_shifted(position, old, new) := fixture.replacement(
	$"rancher2_cluster_role_template_binding.all[{position}]",
	_member(old),
	{"user_id": new},
)

cases["the first of three members leaves the list"] := {
	"input": fixture.plan(
		[_shifted(0, "u-a", "u-b"), _shifted(1, "u-b", "u-c"), fixture.delete("rancher2_cluster_role_template_binding.all[2]", _member("u-c"))],
		{"users": {"u-a": {"username": "ada"}}, "clusters": {"c-1": {"name": "prod"}}},
	),
	"want": [
		["warning", "Takes role cluster-member in cluster prod from user ada", "count has shifted: this object has left the list"],
		["note", "u-b keeps"],
		["note", "u-c keeps"],
	],
}

cases["a list of members is sorted"] := {
	"input": fixture.plan([_shifted(0, "u-b", "u-a"), _shifted(1, "u-a", "u-b")], {}),
	"want": [["note"], ["note"]],
}

_who_is_where := {
	"clusters": {"c-1": {"name": "edge"}, "c-2": {"name": "prod"}},
	"users": {"u-dev": {"principalIds": ["local://u-dev"]}, "u-sso": {"principalIds": ["github_user://1"]}},
	"global_roles": {"user": {"builtin": true}, "gr-all": {"inheritedClusterRoles": ["cluster-member"]}},
	"global_role_bindings": {"grb-1": {"globalRoleId": "user", "userId": "u-dev"}, "grb-2": {"globalRoleId": "gr-all", "userId": "u-ops"}},
	"project_role_bindings": {"prtb-1": {"projectId": "c-1:p-1", "userId": "u-dev"}},
}

cases[$"{what} is deleted"] := {
	"input": fixture.plan([fixture.delete($"rancher2_{type}.a", values)], _who_is_where),
	"want": [[severity]],
	"reach": reach,
} if {
	some [what, type, values, severity, reach] in [
		["a user of one cluster", "user", {"id": "u-dev"}, "error", ["edge"]],
		["the token of a user of one cluster", "token", {"id": "t-1", "user_id": "u-dev"}, "warning", ["edge"]],
		["the token of a user of every cluster", "token", {"id": "t-1", "user_id": "u-ops"}, "warning", ["everywhere"]],
		["the token of a user with outside groups", "token", {"id": "t-1", "user_id": "u-sso"}, "warning", ["everywhere"]],
		["a token for its own cluster", "token", {"id": "t-1", "user_id": "u-ops", "cluster_id": "c-2"}, "warning", []],
		["a binding in every cluster", "global_role_binding", {"global_role_id": "gr-all", "user_id": "u-ops"}, "warning", ["everywhere"]],
		["a binding in no cluster", "global_role_binding", {"global_role_id": "user", "user_id": "u-dev"}, "warning", []],
	]
}

_key_gone(address, before) := object.union(fixture.delete(address, before), {"reason": "delete_because_each_key", "removed_from": ""})

cases["one user leaves and another joins"] := {
	"input": fixture.plan(
		[
			_key_gone(`rancher2_cluster_role_template_binding.all["a"]`, object.union(_member("u-a"), {"name": "a"})),
			fixture.create(`rancher2_cluster_role_template_binding.all["b"]`, object.union(_member("u-b"), {"name": "b"})),
		],
		{},
	),
	"want": [["warning", "user u-a loses role cluster-member", "Its key is gone from for_each"]],
}

_secret(position, old, new) := fixture.replacement($"rancher2_secret_v2.all[{position}]", {"id": old, "name": old}, {"name": new})

cases["an item joins the front of a counted list"] := {
	"input": fixture.plan([_secret(0, "a", "new"), fixture.create("rancher2_secret_v2.all[1]", {"name": "a"})], {}),
	"want": [["warning", "count has shifted", "shifts to rancher2_secret_v2.all[1]", `to   = rancher2_secret_v2.all["a"]`]],
}

cases["an item of a counted list is only renamed"] := {
	"input": fixture.plan([_secret(0, "a", "new"), fixture.keep("rancher2_secret_v2.all[1]", {"id": "b", "name": "b"})], {}),
	"want": [["warning", "new one. For the old one", "undo the change"]],
}

cases["a secret's key is renamed, and its name with it"] := {
	"input": fixture.plan(
		[_key_gone(`rancher2_secret_v2.all["a"]`, {"id": "a", "name": "a"}), fixture.create(`rancher2_secret_v2.all["b"]`, {"name": "b"})],
		{},
	),
	"want": [["error", `Was "a" renamed to "b"?`, `Keep name = "a": a new value needs a new object`, `to   = rancher2_secret_v2.all["b"]`]],
}
