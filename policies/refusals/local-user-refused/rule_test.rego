package cattleguard.rules["local-user-refused_test"]

import data.cattleguard.lib.fixture

_user := fixture.create("rancher2_user.ci", {"username": "ci"})

_switch(value) := fixture.create("rancher2_feature.hide", {"name": "hide-local-auth-provider", "value": value})

_plan(changes, hide, github) := object.union(
	fixture.plan(changes, {
		"settings": {},
		"features": {"hide-local-auth-provider": {"value": hide, "status": {"default": false}}},
		"auth_configs": {"local": {"enabled": true}, "github": {"enabled": github}},
	}),
	{"server": {"version": "v2.15.0"}},
)

cases["local login is hidden"] := {
	"input": _plan([_user], true, true),
	"want": [["error", "refused: no new local user while local login is hidden", "github login is enabled"]],
}

cases["the feature is off"] := {"input": _plan([_user], false, true), "want": []}

cases["no outside provider is enabled"] := {"input": _plan([_user], true, false), "want": []}

cases["the run switches the feature on"] := {"input": _plan([_user, _switch(true)], false, true), "want": [["warning", "hides local"]]}

cases["the run switches the feature off"] := {"input": _plan([_user, _switch(false)], true, true), "want": [["warning", "login back"]]}

cases["the run enables the first provider"] := {
	"input": _plan([_user, fixture.create("rancher2_auth_config_okta.this", {"enabled": true})], true, false),
	"want": [["warning", "a new local user may be refused: this run hides local login", "hides local"]],
}

cases["a user is renamed"] := {
	"input": _plan([fixture.update("rancher2_user.ci", {"id": "u-1", "name": "CI"}, {"name": "Pipeline"})], true, true),
	"want": [],
}
