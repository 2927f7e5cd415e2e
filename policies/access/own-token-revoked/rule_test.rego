package cattleguard.rules["own-token-revoked_test"]

import data.cattleguard.lib.fixture

_token(owner) := object.union(fixture.replacement("rancher2_token.ci", {"id": "token-1", "ttl": 1}, {"ttl": 2}), {"credential_of": owner})

_user(id) := fixture.delete("rancher2_user.ci", {"id": id, "username": "ci"})

_users := {"users": {"u-1": {"me": true}, "u-2": {"me": false}}}

cases["the provider's token is replaced"] := {
	"input": fixture.plan([_token("provider")], {}),
	"want": [["error", "revokes token token-1, which the provider signs in with", "part-way"]],
}

cases["the check's token is replaced"] := {
	"input": fixture.plan([_token("check")], {}),
	"want": [["error", "revokes token token-1, which the check signs in with", "401"]],
}

cases["another token is replaced"] := {
	"input": fixture.plan([_token("")], {}),
	"want": [],
}

cases["the check's user is deleted"] := {
	"input": fixture.plan([_user("u-1")], _users),
	"want": [["error", "shuts out user ci, whose token this run uses", "user ci"]],
}

cases["another user is deleted"] := {
	"input": fixture.plan([_user("u-2")], _users),
	"want": [],
}
