# METADATA
# title: A login provider is removed, and its users with it
# description: |
#   Deleting a `rancher2_auth_config_*` disables the provider. Rancher then deletes every user who has
#   no other password, and the bindings and tokens of its users and groups. Enabling it again does not
#   bring them back. That is an error.
#
#   With the annotation `management.cattle.io/auth-provider-cleanup: user-locked`, or with no such
#   users, nobody is deleted, but nobody can sign in that way. That is a warning.
#
#   `enabled = false` is meant to do the same. For GitHub the provider leaves it enabled, so that is
#   a warning.
# custom:
#   fix: Lock the cleanup before you disable the provider, or take it out of the state and leave it on.
#   basis: |
#     Deleting the GitHub provider, and setting `enabled = false` on it, were seen on a real server.
#     The lock and the other providers rest on reading Rancher's source.
#   limits: A user with a username is taken to have a local password.
#   triggers:
#     - types: [rancher2_auth_config_*]
#       actions: [delete, replace]
#       subject: auth_configs
#       lookups: [users]
#     - types: [rancher2_auth_config_*]
#       actions: [update]
#       changed: [enabled]
#       subject: auth_configs
#       lookups: [users]
package cattleguard.rules["auth-provider-removed"]

import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.subjects
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains cause.finding(change, _effect(change)) if {
	some change in _switched_off
	changes.destroys(change)
}

findings contains object.union(_effect(change), {"address": change.address, "attribute": "enabled"}) if {
	some change in _switched_off
	change.action == "update"
}

decided contains change.address if {
	some change in _providers
	change.action == "update"
	change.after.enabled == true
}

_providers contains change if {
	some type, of_type in input.changes
	startswith(type, "rancher2_auth_config_")
	some change in of_type
}

_switched_off contains change if {
	some change in _providers
	_disables(change)
	_current(change).enabled == true
}

_disables(change) if changes.destroys(change)

_disables(change) if [change.action, change.before.enabled, change.after.enabled] == ["update", true, false]

_current(change) := object.get(live.items("auth_configs"), change.id, change.before)

_lock := "management.cattle.io/auth-provider-cleanup"

_effect(change) := {
	"severity": "warning",
	"message": $"The apply will report success, but leave {change.id} login enabled: enabled = false has no effect.",
	"evidence": _at_stake(_doomed(change)),
	"fix": _lock_first(change),
	"loses": "ignored",
} if {
	[change.type, change.action] == ["rancher2_auth_config_github", "update"]
} else := {
	"severity": "warning",
	"message": $"Disables {change.id} login, so its users cannot sign in. The cleanup lock keeps their accounts.",
	"loses": "login",
} if {
	_current(change).annotations[_lock] == "user-locked"
} else := {
	"severity": "error",
	"message": $"Destroys {text.plural(count(users), "user")} of {change.id} login, with their role bindings and tokens.",
	"evidence": [text.named("user", {subjects.user_name(id) | some id in users})],
	"fix": _lock_first(change),
	"loses": users,
} if {
	users := _doomed(change)
	count(users) > 0
} else := {
	"severity": "warning",
	"message": $"Disables {change.id} login. Rancher deletes any user, binding and token that depends on it.",
	"fix": _lock_first(change),
	"loses": "login",
}

_at_stake(users) := [$"Disabling it in Rancher would delete {text.plural(count(users), "user")}"] if {
	count(users) > 0
} else := []

_doomed(change) := {id |
	some id, user in live.items("users")
	value.text(user, "username") == ""
	some principal in user.principalIds
	startswith(principal, concat("", [change.id, "_user://"]))
}

_lock_first(change) := concat("\n\n", [
	"To keep the users, lock the cleanup on Rancher's local cluster first:",
	$"kubectl annotate --overwrite authconfig {text.shell(change.id)} {_lock}=user-locked",
])
