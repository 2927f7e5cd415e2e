package cattleguard.rules["bootstrap-token-replaced_test"]

import data.cattleguard.lib.fixture

_update(edits) := fixture.update("rancher2_bootstrap.admin", {"id": "user-1", "token_id": "token-1", "token_update": false}, edits)

cases["the token is rotated"] := {
	"input": fixture.plan([_update({"token_update": true})], {}),
	"want": [["warning", "deletes the administrator's token token-1", "token-1"]],
}

cases["the provider signs in with it"] := {
	"input": fixture.plan([object.union(_update({"token_update": true}), {"credential_of": "provider"})], {}),
	"want": [["error", "deletes the administrator's token token-1", "will fail"]],
}

cases["only the password changes"] := {"input": fixture.plan([_update({"password": "new"})], {}), "want": []}
