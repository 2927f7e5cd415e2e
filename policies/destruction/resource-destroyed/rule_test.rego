package cattleguard.rules["resource-destroyed_test"]

import data.cattleguard.lib.fixture
import data.cattleguard.rules["resource-destroyed"] as rule

test_cases[name] if {
	some name, case in cases
	found := rule.findings with input as case.input
	fixture.expect(found, case.want)
}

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
		[fixture.replacement("rancher2_global_role_binding.a", {"id": "grb-1", "name": "a"}, {"name": "b"})],
		{},
	),
	"want": [["note"]],
}

cases["only the state changes"] := {
	"input": fixture.plan([fixture.delete("rancher2_cluster_sync.wait", {"id": "c-1"})], {}),
	"want": [],
}
