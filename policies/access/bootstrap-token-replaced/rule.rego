# METADATA
# title: The administrator's bootstrap token is deleted
# description: |
#   While `token_update` is true, every update of a `rancher2_bootstrap` makes a new token and deletes the old one.
#   Terraform's refresh resets `token_update` in the state, so every apply is such an update. The plan shows the token
#   as unchanged. Whatever stores the token or signs in with it in the same apply therefore gets the deleted token.
# custom:
#   fix: Rotate in an apply of its own, with -target on this resource. Then set token_update back to false, and apply the rest.
#   basis: Rests on reading the provider's source.
#   triggers:
#     - {types: [rancher2_bootstrap], actions: [update]}
package cattleguard.rules["bootstrap-token-replaced"]

import data.cattleguard.lib.result
import data.cattleguard.lib.value

findings contains result.finding(severity, "revokes", change, {
	"attribute": "token_update",
	"summary": $"deletes the administrator's token {value.text(change.before, "token_id")}",
	"message": $"Deletes the administrator's token {value.text(change.before, "token_id")}, which the plan shows as unchanged{consequence}.",
	"size": result.whole_server,
	"everywhere": true,
	"loses": value.text(change.before, "token_id"),
}) if {
	some change in input.selected
	change.after.token_update == true
	[severity, consequence] := _stakes(change)
}

_stakes(change) := ["error", "; the provider signs in with it, so the rest of the apply will fail"] if {
	change.credential_of == "provider"
} else := ["warning", "; whatever holds it keeps a dead one"]
