package cattleguard.rules["other-server_test"]

import data.cattleguard.lib.fixture

_setting := fixture.update("rancher2_setting.banner", {"id": "banner", "value": "a"}, {"value": "b"})

_mismatch := {
	"server": {"mismatch": "the plan is for lab.example.com, but this run checks rancher.example.com"},
	"live": {"settings": {"status": "other-server"}},
}

cases["the provider names another host"] := {
	"input": object.union(fixture.plan([_setting], {"settings": {}}), _mismatch),
	"want": [],
	"unverified": "other-server",
}

cases["the provider names this host"] := {
	"input": fixture.plan([_setting], {"settings": {}}),
	"want": [],
}
