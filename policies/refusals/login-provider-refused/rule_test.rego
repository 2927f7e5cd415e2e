package cattleguard.rules["login-provider-refused_test"]

import data.cattleguard.lib.fixture

_live(id) := {"auth_configs": {"local": {"enabled": true}, "okta": {"enabled": false}, id: {"enabled": true}}}

_new(type, enabled) := fixture.create($"rancher2_auth_config_{type}.a", {"enabled": enabled})

_github_deleted := fixture.delete("rancher2_auth_config_github.a", {"id": "github", "enabled": true})

cases["another provider is on"] := {
	"input": fixture.plan([_new("okta", true)], _live("github")),
	"want": [["error", "refused: okta cannot be enabled while github is on", "okta cannot be enabled while github is"]],
}

cases["one apply swaps the two"] := {
	"input": fixture.plan([_new("okta", true), _github_deleted], _live("github")),
	"want": [["warning", "may be refused: github login must be off before okta is on", "nothing orders"]],
}

cases["the provider that is on comes under Terraform"] := {
	"input": fixture.plan([_new("generic_oidc", true)], _live("genericoidc")),
	"want": [],
}

cases["the second is set up, but left off"] := {
	"input": fixture.plan([_new("okta", false)], _live("github")),
	"want": [],
}
