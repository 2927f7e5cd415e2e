# METADATA
# title: An admission template that clusters use is weakened
# description: |
#   Rancher never refuses an edit to a Pod Security admission template, in use or built in. Each level
#   that the configuration leaves out falls back to `privileged`. The edit reaches a cluster at that
#   cluster's next update, so the loss may show long after this apply.
#
#   A lower enforce level is an error. A new exemption, or a lower audit or warn level, is a warning.
#   A template that nothing uses gets a note.
# custom:
#   fix: Restore the level, or make a second template for the clusters that need the weaker one.
#   basis: The edit is recorded on a real server. When it reaches a cluster rests on reading source.
#   triggers:
#     - types: [rancher2_pod_security_admission_configuration_template]
#       actions: [update]
#       changed: [defaults, exemptions]
#       subject: admission_templates
#       lookups: [clusters, provisioning_clusters, revisions]
package cattleguard.rules["admission-template-weakened"]

import data.cattleguard.lib.admission_users
import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.posture
import data.cattleguard.lib.text

findings contains {
	"severity": posture.severity(lost),
	"address": change.address,
	"attribute": _attribute(lost),
	"message": $"Weakens template {change.id}, which {text.join(users)} will pick up: {posture.summary(lost)}.",
	"evidence": posture.lesser(lost),
	"fix": _fix(change, lost),
	"loses": [posture.keys(lost), {user.name | some user in admission_users.clusters[change.id]}],
} if {
	some change in changes.updated(posture.template_type)
	lost := _losses(change)
	users := _users(change)
	count(lost) > 0
	count(users) > 0
}

findings contains {
	"severity": "note",
	"address": change.address,
	"message": $"Weakens template {change.id}, which nothing uses: {posture.summary(_losses(change))}.",
} if {
	some change in changes.updated(posture.template_type)
	count(_losses(change)) > 0
	count(_users(change)) == 0
	live.items("admission_templates")[change.id]
	every lookup in ["clusters", "provisioning_clusters", "revisions"] {
		live.whole(lookup)
	}
}

decided contains change.address if {
	live.status("admission_templates") == "offline"
	some change in changes.updated(posture.template_type)
	count(_losses(change)) == 0
}

_losses(change) := set() if {
	changes.hidden(change, "defaults.enforce")
} else := posture.psa_losses(posture.template(change.id), posture.from_resource(change.after), "")

_users(change) := {text.named(noun, names) |
	some noun, names in {
		"cluster": {user.name | some user in admission_users.clusters[change.id]},
		"revision": {name | some name in admission_users.revisions[change.id]},
	}
	count(names) > 0
}

_attribute(lost) := "defaults.enforce" if {
	posture.severity(lost) == "error"
} else := "exemptions"

_fix(change, lost) := $"Set the level in its defaults block; left out, it is privileged:\n\nenforce = {level}" if {
	posture.severity(lost) == "error"
	level := text.hcl(posture.level(posture.template(change.id), "enforce"))
} else := "Undo the change, or make a second template for the clusters that need it."
