# METADATA
# title: Rancher refuses a user's password
# description: |
#   A password needs as many characters as the setting `password-min-length` says, and cannot be the
#   user's name. The provider sets the password again with every update of a user, so once the minimum
#   has been raised, an edit to anything else fails too.
# custom:
#   fix: Choose a longer password, and one that is not the user's name.
#   basis: Some of these faults are recorded on a real server. The others rest on reading source.
#   limits: A password that is not known until apply is not checked.
#   supersedes: [resource-destroyed]
#   triggers:
#     - {types: [rancher2_user], actions: [create, update, replace], lookups: [all_settings], advisory: true}
package cattleguard.rules["password-refused"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.value

findings contains refusal.error(change, _problem(change)) if some change in input.selected

decided contains result.ref(change) if {
	some change in input.selected
	not _is_known(change)
}

_is_known(change) if {
	change.password_length > 0
	change.after.password != "(unknown)"
}

_problem(change) := {"attribute": "password", "why": why, "fix": "Choose another password.", "facts": "is name"} if {
	change.password_is_name
	why := "the password is the same as the user's name"
} else := _too_short(change, _minimum)

_too_short(change, minimum) := refusal.in_brief(refusal.problem("password", why, fix, "short"), brief) if {
	_is_known(change)
	change.password_length < minimum
	why := $"the password of user {change.after.username} is shorter than the {minimum} characters of password-min-length{_resent(change)}"
	brief := $"the password of {change.after.username} has fewer than {minimum} characters"
	fix := $"Choose one of {minimum} characters or more."
}

_resent(change) := ", and the provider sets it again with every update" if {
	change.action == "update"
	not change.changed.password
} else := ""

# Where the run changes the minimum, nothing says which write comes first, so the lower one counts.
_minimum := min({to_number(written) |
	some written in ({_minimum_now} | _planned_minimums)
	regex.match(`^[1-9]\d*$`, written)
})

_minimum_now := value.first([value.text(setting, "value"), value.text(setting, "default")]) if {
	setting := live.items("all_settings")["password-min-length"]
}

_planned_minimums := {value.text(change.after, "value") |
	some change in changes.written("rancher2_setting")
	change.after.name == "password-min-length"
}
