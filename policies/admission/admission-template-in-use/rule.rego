# METADATA
# title: An admission template that is in use is deleted
# description: |
#   Rancher's webhook refuses to delete a Pod Security admission template that a cluster names (400),
#   and the two built-in ones (403). Terraform deletes before it updates, so moving the cluster in the
#   same apply does not help.
#
#   The webhook does not look at template revisions. It lets you delete an admission template that only a revision
#   names. Rancher then refuses every update of a cluster on that revision.
# custom:
#   fix: Move its users to another template in one apply, and delete it in the next.
#   basis: The refusal is recorded on a real server. Built-in templates and revisions rest on reading the webhook's source.
#   triggers:
#     - types: [rancher2_pod_security_admission_configuration_template]
#       actions: [delete, replace]
#       subject: admission_templates
#       lookups: [clusters, provisioning_clusters, revisions]
package cattleguard.rules["admission-template-in-use"]

import data.cattleguard.lib.cause
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.lib.usage
import data.cattleguard.lib.value

findings contains result.error(effect, change, cause.explained(change, details)) if {
	some change in input.selected
	[effect, details] := _outcome(change)
}

_outcome(change) := ["refused", {"summary": $"refused: template {change.id} is built in", "message": message}] if {
	change.id in {"rancher-privileged", "rancher-restricted"}
	message := $"The apply will fail: Rancher refuses with 403 to delete the built-in template {change.id}."
} else := ["refused", {
	"summary": $"refused: template {change.id} is in use",
	"message": concat(" ", [
		$"The apply will fail: template {change.id} is used by {text.named("cluster", usage.names(users))},",
		"and Rancher refuses with 400 to delete it.",
	]),
	"fix": $"Use two applies: first move {text.join(usage.names(users))} to another template, then delete this one.",
	"clusters": usage.clusters_of(users),
	"loses": usage.ids(users),
	"formerly": usage.names(users),
}] if {
	users := usage.blocking(change, "admission template", change.id)
	count(users) > 0
} else := ["breaks", {
	"summary": $"{summaries.named("revision", names)} will lack template {change.id}",
	"message": $"Breaks {text.named("revision", names)}: Rancher lets template {change.id} go, and then refuses clusters on it.",
	"fix": "Remove those revisions first, or keep the template.",
	"loses": names,
}] if {
	names := usage.names(usage.stranded("admission template", change.id))
	count(names) > 0
	value.text(change.after, "name") != change.id
}
