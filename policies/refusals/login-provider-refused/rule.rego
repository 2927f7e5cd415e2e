# METADATA
# title: A second login provider is enabled
# description: |
#   Rancher signs people in through one outside provider at a time, and the Terraform provider refuses to enable another
#   while one is on. If the same run switches the old login provider off, Terraform may do the two in either order. The
#   finding is then a warning.
# custom:
#   fix: Switch the old provider off in an apply of its own. Its users and their bindings go with it.
#   basis: Rests on reading the provider's source.
#   triggers:
#     - {types: [rancher2_auth_config_*], actions: [create, update, replace], lookups: [auth_configs], advisory: true}
package cattleguard.rules["login-provider-refused"]

import data.cattleguard.lib.live
import data.cattleguard.lib.logins
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text

findings contains object.union(_finding(change, others), {"everywhere": true}) if {
	some change in input.selected
	change.after.enabled == true
	others := {id |
		some id, config in live.items("auth_configs")
		config.enabled == true
		not id in {"local", logins.id(change)}
	}
	count(others) > 0
}

_finding(change, others) := result.warning("refused", change, details) if {
	count(others - {old.id | some old in logins.switched_off}) == 0
	details := {
		"attribute": "enabled",
		"summary": $"may be refused: {text.join(others)} login must be off before {logins.id(change)} is on",
		"message": $"The apply may fail: {logins.id(change)} can be enabled only once {text.join(others)} is off, and nothing orders the two.",
		"fix": _fix,
		"loses": others,
	}
} else := refusal.error(change, refusal.problem("enabled", why, _fix, others)) if {
	why := $"{logins.id(change)} cannot be enabled while {text.join(others)} is on"
}

_fix := "Switch the old provider off in an apply of its own. Its users and their bindings go with it."
