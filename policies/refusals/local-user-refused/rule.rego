# METADATA
# title: A local user is created while local login is hidden
# description: |
#   From Rancher 2.15, the feature `hide-local-auth-provider` hides local login while any outside login
#   provider is enabled. Rancher then refuses every new local user, whoever asks.
#
#   If the same run hides local login, or brings it back, Terraform may do that before or after it creates the user. The
#   finding is then a warning.
# custom:
#   fix: Bind the person's account at the login provider instead, or switch hide-local-auth-provider off in an earlier apply.
#   basis: Rests on reading the source of Rancher and its webhook. It was not tried on a real server.
#   supersedes: [resource-destroyed]
#   triggers:
#     - {types: [rancher2_user], actions: [create, replace], lookups: [features, auth_configs], evidence: [settings], advisory: true}
package cattleguard.rules["local-user-refused"]

import data.cattleguard.lib.local_login
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text

findings contains refusal.error(change, refusal.in_brief(problem, "no new local user while local login is hidden")) if {
	local_login.hidden_now
	local_login.hidden_later
	some change in input.selected
	why := $"Rancher takes no new local user while {local_login.feature} is on and {text.join(local_login.providers_now)} login is enabled"
	problem := refusal.problem("username", why, _fix, "local login hidden")
}

findings contains result.warning("refused", change, {
	"attribute": "username",
	"summary": $"a new local user may be refused: this run {_switch}",
	"message": $"The apply may fail: this run {_switch}, Rancher takes no new local user while it is hidden, and nothing orders the two.",
	"fix": "Create the user in an apply of its own, while local login is not hidden.",
	"loses": _switch,
}) if {
	_switch
	some change in input.selected
}

decided contains result.ref(change) if {
	some change in input.selected
	not refusal.since(change, [2, 15])
}

_switch := "hides local login" if {
	local_login.hidden_later
	not local_login.hidden_now
} else := "brings local login back" if {
	local_login.hidden_now
	not local_login.hidden_later
}

_fix := "Bind the person's account at the login provider instead, or switch hide-local-auth-provider off in an earlier apply."
