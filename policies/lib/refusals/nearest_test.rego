package cattleguard.lib.nearest_test

import data.cattleguard.lib.nearest

_many := {$"team-{number}-production" | some number in numbers.range(1, 400)} | {"aaa-first", "team-payments-production", "zzz-last"}

test_a_slip_is_found_among_many_names[typed] if {
	some typed, meant in {
		"tem-payments-production": "team-payments-production",
		"team-pyaments-production": "team-payments-production",
		"team-payments-prod": "team-payments-production",
		"Team-Payments-Production": "team-payments-production",
		"team-217-productio": "team-217-production",
		"aa-first": "aaa-first",
		"zzz-lastt": "zzz-last",
	}
	nearest.name(typed, _many) == meant
}

test_nothing_is_offered_for_a_name_unlike_all if not nearest.name("warehouse", _many)
