# METADATA
# title: A login provider lets more people in
# description: |
#   `access_mode` defaults to `unrestricted`, so leaving it out opens Rancher to every account of the
#   provider; for GitHub, that is anyone. That is an error. Going from `required` to `restricted` also
#   admits members of clusters and projects, which is a warning.
# custom:
#   fix: Set `access_mode` to what it was.
#   basis: What Rancher stores is recorded on a real server. Who can then sign in rests on its documentation.
#   triggers:
#     - types: [rancher2_auth_config_*]
#       actions: [update]
#       changed: [access_mode]
package cattleguard.rules["auth-access-opened"]

import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.finding(severity, "weakens", change, {
	"attribute": "access_mode",
	"summary": $"{change.id} login opens from {old} to {new}",
	"message": $"Weakens {change.id} login: access_mode goes from {old} to {new}, so {who} can sign in.{_outside(change)}",
	"fix": $"Keep the old mode:\n\naccess_mode = {text.hcl(old)}",
	"loses": [old, new],
	"size": result.whole_server,
	"everywhere": true,
}) if {
	some change in input.selected
	old := lower(value.text(change.before, "access_mode"))
	new := lower(value.text(change.after, "access_mode"))
	_strictness[new] < _strictness[old]
	[severity, who] := _opening[new]
}

_strictness := {"unrestricted": 0, "restricted": 1, "required": 2}

_opening := {
	"unrestricted": ["error", "anyone with an account there"],
	"restricted": ["warning", "members of any cluster or project"],
}

_outside(change) := " It was set outside Terraform." if {
	change.drifted.access_mode
} else := ""
