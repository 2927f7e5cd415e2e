package cattleguard.rules["resource-destroyed_test"]

import data.cattleguard.lib.fixture

_token := {"id": "token-1", "name": "token-1", "ttl": 60}

cases["a secret is deleted"] := {
	"input": fixture.plan([fixture.delete("rancher2_secret_v2.db", {"id": "c-1.a/db", "name": "db"})], {}),
	"want": [["error", "secret db"]],
}

cases["a secret is replaced"] := {
	"input": fixture.plan(
		[fixture.replacement("rancher2_secret_v2.db", {"id": "c-1.a/db", "name": "db", "namespace": "a"}, {"namespace": "b"})],
		{},
	),
	"want": [["warning", "forced by namespace"]],
}

cases["a user is replaced"] := {
	"input": fixture.plan(
		[fixture.replacement("rancher2_user.ci", {"id": "u-1", "username": "ci"}, {"username": "bot"})],
		{},
	),
	"want": [["error", "bindings and tokens"]],
}

cases["a token is deleted"] := {
	"input": fixture.plan([fixture.delete("rancher2_token.ci", _token)], {}),
	"want": [["warning", "stops working"]],
}

cases["a token comes straight back"] := {
	"input": fixture.plan([fixture.replacement("rancher2_token.ci", _token, {"ttl": 90})], {}),
	"want": [["note", "straight back"]],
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
	"want": [["note"]],
}

cases["only the state changes"] := {
	"input": fixture.plan([fixture.delete("rancher2_cluster_sync.wait", {"id": "c-1"})], {}),
	"want": [],
}

_member(user) := {"id": user, "cluster_id": "c-1", "role_template_id": "cluster-member", "user_id": user}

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
	"want": [["warning", "Takes role cluster-member in cluster prod from user ada"], ["note", "u-b keeps"], ["note", "u-c keeps"]],
}

cases["a list of members is sorted"] := {
	"input": fixture.plan([_shifted(0, "u-b", "u-a"), _shifted(1, "u-a", "u-b")], {}),
	"want": [["note"], ["note"]],
}
