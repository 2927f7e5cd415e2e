package cattleguard.rules["auth-provider-removed_test"]

import data.cattleguard.lib.fixture

_delete := fixture.delete("rancher2_auth_config_github.this", {"id": "github", "enabled": true})

_disable(id) := fixture.update($"rancher2_auth_config_{id}.this", {"id": id, "enabled": true}, {"enabled": false})

_live(id, config) := {"auth_configs": {id: object.union({"enabled": true}, config)}, "users": {
	"u-1": {"name": "Engineer 1", "principalIds": [$"{id}_user://1"]},
	"u-2": {"username": "admin", "principalIds": [$"{id}_user://2", "local://u-2"]},
	"u-3": {"name": "Engineer 3", "principalIds": ["okta_user://3"]},
}}

_locked := {"annotations": {"management.cattle.io/auth-provider-cleanup": "user-locked"}}

cases["it is deleted"] := {
	"input": fixture.plan([_delete], _live("github", {})),
	"want": [["error", "Destroys 1 user of", "user Engineer 1", "user-locked"]],
}

cases["the cleanup is locked"] := {
	"input": fixture.plan([_delete], _live("github", _locked)),
	"want": [["warning", "disables github login, and keeps its users' accounts", "keeps their accounts"]],
}

cases["LDAP is disabled"] := {
	"input": fixture.plan([_disable("openldap")], _live("openldap", {})),
	"want": [["error", "disables openldap login, which deletes 1 user", "1 user"]],
}

cases["GitHub ignores enabled"] := {
	"input": fixture.plan([_disable("github")], _live("github", {})),
	"want": [["warning", "github login stays on: enabled = false has no effect", "no effect", "delete 1 user"]],
}

cases["offline the users are not known"] := {
	"input": fixture.plan([_delete], {}),
	"want": [["warning", "disables github login"]],
	"unverified": "offline",
}

cases["it is already off"] := {
	"input": fixture.plan([_delete], _live("github", {"enabled": false})),
	"want": [],
}

cases["Okta ignores enabled too"] := {
	"input": fixture.plan([_disable("okta")], _live("okta", {})),
	"want": [["warning", "no effect"]],
}

cases[$"{id} ignores enabled too"] := {
	"input": fixture.plan([_disable(id)], _live(id, {})),
	"want": [["warning", "no effect"]],
} if {
	some id in ["cognito", "keycloak_oidc"]
}

cases[$"{id} is disabled"] := {
	"input": fixture.plan([_disable(id)], _live(id, {})),
	"want": [["error", "1 user"]],
} if {
	some id in ["activedirectory", "freeipa"]
}
