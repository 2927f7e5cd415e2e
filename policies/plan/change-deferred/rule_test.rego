package cattleguard.rules["change-deferred_test"]

import data.cattleguard.lib.fixture
import data.cattleguard.rules["change-deferred"] as rule

test_cases[name] if {
	some name, case in cases
	found := rule.findings with input as case.input
	fixture.expect(found, case.want)
}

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
