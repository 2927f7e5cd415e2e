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

import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.posture
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.usage

findings contains result.finding(posture.severity(lost), "weakens", change, {
	"attribute": _attribute(lost),
	"summary": $"template {change.id}: {posture.summary(lost)}",
	"message": $"Weakens template {change.id}, which {text.join(users)} will pick up: {posture.sentence(lost)}.",
	"evidence": posture.lesser(lost),
	"fix": _fix(change, lost),
	"clusters": usage.clusters_of(_clusters(change)),
	"size": count(_clusters(change)) * result.whole_cluster,
	"loses": [posture.keys(lost), usage.ids(_clusters(change))],
	"formerly": [posture.former_keys(lost), usage.names(_clusters(change))],
}) if {
	some change in input.selected
	lost := _losses(change)
	count(lost) > 0
	users := _users(change)
	count(users) > 0
}

findings contains result.note(change, {
	"summary": $"weakens no cluster: nothing uses template {change.id}",
	"message": $"No cluster is weakened, since nothing uses template {change.id}. In the template, {what}.",
}) if {
	some change in input.selected
	count(_losses(change)) > 0
	count(_users(change)) == 0
	live.items("admission_templates")[change.id]
	every lookup in ["clusters", "provisioning_clusters", "revisions"] {
		live.whole(lookup)
	}
	what := posture.sentence(_losses(change))
}

decided contains result.ref(change) if {
	live.status("admission_templates") == "offline"
	some change in input.selected
	count(_losses(change)) == 0
}

_losses(change) := set() if {
	changes.hidden(change, "defaults.enforce")
} else := posture.psa_losses(posture.template(change.id), posture.from_resource(change.after), "")

_clusters(change) := usage.current("admission template", change.id)

_users(change) := {text.named(noun, names) |
	some noun, names in _user_names(change)
	count(names) > 0
}

_user_names(change) := {
	"cluster": usage.names(_clusters(change)),
	"revision": usage.names(usage.stranded("admission template", change.id)),
}

_attribute(lost) := "defaults.enforce" if {
	posture.severity(lost) == "error"
} else := "exemptions"

_fix(change, lost) := $"Set the level in its defaults block; left out, it is privileged:\n\nenforce = {level}" if {
	posture.severity(lost) == "error"
	level := text.hcl(posture.level(posture.template(change.id), "enforce"))
} else := "Undo the change, or make a second template for the clusters that need it."
