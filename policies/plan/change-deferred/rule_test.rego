package cattleguard.rules["change-deferred_test"]

import data.cattleguard.lib.fixture

_deferred := {"deferred": [{"address": "rancher2_app_v2.web", "reason": "provider_config_unknown"}]}

cases["a change is put off"] := {
	"input": fixture.with_facts(fixture.plan([], {}), _deferred),
	"want": [],
	"unverified": "deferred",
}

cases["nothing is put off"] := {
	"input": fixture.plan([], {}),
	"want": [],
}
