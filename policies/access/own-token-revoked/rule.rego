# METADATA
# title: The apply revokes the token that this pipeline uses
# description: |
#   If the apply deletes or replaces the token that the provider signs in with, every request after that fails with 401,
#   and the apply stops half done. If the apply deletes the token that cattleguard uses, every later check is
#   unverified. Deleting or disabling the token's user does the same. An expired `rancher2_token` with `renew` set is
#   replaced without any edit.
# custom:
#   fix: Create a new token and switch the pipeline to it. Then remove the old one.
#   basis: A replaced token is recorded on a real server. The rest rests on reading the provider's and Rancher's source.
#   limits: |
#     A token that the provider takes from the environment is recognised only if cattleguard is given the same token.
#     cattleguard knows the user of its own token, but not the user of the provider's token. With a snapshot, it knows
#     the user who took the snapshot.
#   supersedes: [resource-destroyed, owner-disabled]
#   triggers:
#     - types: [rancher2_token, rancher2_custom_user_token]
#       actions: [delete, replace]
#     - types: [rancher2_user]
#       actions: [delete, replace]
#       subject: users
#     - types: [rancher2_user]
#       actions: [update]
#       changed: [enabled]
#       subject: users
package cattleguard.rules["own-token-revoked"]

import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.result

findings contains result.error(effect, change, cause.explained(change, {
	"summary": $"revokes token {changes.name(change)}, which the {change.credential_of} signs in with",
	"message": _messages[change.credential_of],
	"fix": "Create a new token and switch the pipeline to it. Then remove the old one.",
	"everywhere": true,
})) if {
	some change in input.selected
	change.type != "rancher2_user"
	effect := {"provider": "refused", "check": "revokes"}[change.credential_of]
}

findings contains result.error("revokes", change, {
	"attribute": "enabled",
	"summary": $"shuts out user {changes.name(change)}, whose token this run uses",
	"message": $"Destroys the access of user {changes.name(change)}, whose token this run itself uses.",
	"fix": "Switch the pipeline to another user's token first.",
	"loses": change.action,
	"everywhere": true,
}) if {
	some change in input.selected
	change.type == "rancher2_user"
	live.items("users")[change.id].me == true
	_locks_out(change)
}

decided contains result.ref(change) if {
	some change in input.selected
	not _locks_out(change)
}

_locks_out(change) if changes.destroys(change)

_locks_out(change) if {
	change.action == "update"
	change.after.enabled == false
}

_messages := {
	"provider": "The apply will fail part-way: it revokes the token that the provider itself signs in with.",
	"check": "Destroys the token that this run itself uses; every request with it then gets 401.",
}
