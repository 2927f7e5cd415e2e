# METADATA
# title: One change deletes what another starts to use
# description: |
#   One change deletes an object, and another change starts to use that object. Each change looks right alone, because
#   today the object exists and nothing uses it. But the change that is applied second fails, or the resource that uses
#   the object is left without it.
#
#   Credentials, machine configs and chart repositories have rules of their own, which see this too.
# custom:
#   fix: Keep the object, or point the new user at another.
#   basis: Follows from the two plans.
#   limits: Only the stacks of one run are compared.
#   triggers:
#     - types: [rancher2_*]
#       actions: [delete, replace]
package cattleguard.rules["deleted-but-needed"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.result
import data.cattleguard.lib.run
import data.cattleguard.lib.text
import data.cattleguard.lib.usage

findings contains result.error("breaks", change, {
	"summary": $"deletes {changes.in_brief(change)}, which {text.plural(count(users), "other resource")} will start to use",
	"message": $"{run.label(change)} deletes {changes.name(change)}, which {text.join(users)} will start to use.",
	"size": count(users),
	"loses": {[user.stack, user.address] | some user in arriving},
}) if {
	some change in input.selected
	not _comes_back(change)
	arriving := usage.arriving(change)
	count(arriving) > 0
	users := {run.label(user) | some user in arriving}
}

# These are known by their name, so a new one of that name will do.
_comes_back(change) if {
	change.type in {"rancher2_namespace", "rancher2_pod_security_admission_configuration_template"}
	[change.type, change.cluster, change.id] in _new_names
}

_new_names := {[change.type, change.cluster, change.after.name] |
	some change in run.all_changes
	change.action in {"create", "replace"}
}
