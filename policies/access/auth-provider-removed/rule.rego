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
#   `enabled = false` does the same for Active Directory, FreeIPA and OpenLDAP. For the others the
#   provider leaves login enabled, which is a warning.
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
import data.cattleguard.lib.logins
import data.cattleguard.lib.result
import data.cattleguard.lib.subjects
import data.cattleguard.lib.text

findings contains result.warning("ignored", change, {
	"attribute": "enabled",
	"summary": $"{change.id} login stays on: enabled = false has no effect",
	"message": $"The apply will report success, but leave {change.id} login enabled: enabled = false has no effect.",
	"evidence": _at_stake(_doomed(change)),
	"fix": _lock_first(change),
	"loses": "ignored",
	"everywhere": true,
}) if {
	some change in input.selected
	logins.is_asked_off(change)
	logins.stays_on(change)
}

findings contains result.finding(severity, "revokes", change, _explained(change, object.union(details, {"everywhere": true}))) if {
	some change in input.selected
	logins.is_switched_off(change)
	[severity, details] := _outcome(change)
}

decided contains result.ref(change) if {
	some change in input.selected
	change.action == "update"
	change.after.enabled == true
}

_explained(change, details) := cause.explained(change, details) if {
	changes.destroys(change)
} else := object.union(details, {"attribute": "enabled"})

_lock := "management.cattle.io/auth-provider-cleanup"

_outcome(change) := ["warning", {
	"summary": $"disables {change.id} login, and keeps its users' accounts",
	"message": $"Disables {change.id} login, so its users cannot sign in. The cleanup lock keeps their accounts.",
	"loses": ["login", "locked"],
	"formerly": "login",
}] if {
	logins.current(change).annotations[_lock] == "user-locked"
} else := ["error", {
	"effect": "destroys",
	"summary": $"disables {change.id} login, which deletes {text.plural(count(users), "user")}",
	"message": $"Destroys {text.plural(count(users), "user")} of {change.id} login, with their role bindings and tokens.",
	"evidence": [text.named("user", {subjects.user_name(id) | some id in users})],
	"fix": _lock_first(change),
	"loses": users,
	"size": count(users),
}] if {
	users := _doomed(change)
	count(users) > 0
} else := ["warning", {
	"summary": $"disables {change.id} login",
	"message": $"Disables {change.id} login. Rancher deletes any user, binding and token that depends on it.",
	"fix": _lock_first(change),
	"loses": "login",
}]

_at_stake(users) := [$"Disabling it in Rancher would delete {text.plural(count(users), "user")}"] if {
	count(users) > 0
} else := []

_doomed(change) := {id |
	some id, user in live.items("users")
	logins.only_way_in(change, user)
}

_lock_first(change) := concat("\n\n", [
	"To keep the users, lock the cleanup on Rancher's local cluster first:",
	$"kubectl annotate --overwrite authconfig {text.shell(change.id)} {_lock}=user-locked",
])
