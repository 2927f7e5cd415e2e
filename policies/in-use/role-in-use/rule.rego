# METADATA
# title: A role that is in use is deleted
# description: |
#   Rancher refuses to delete a role template that another role template (409) or a global role (400)
#   inherits, which leaves the apply half done. It allows deleting a role template or a global role
#   that is only bound, and everyone who holds it loses that access. Both are errors.
#
#   Deleting a built-in role only takes it out of the state.
# custom:
#   fix: Take the role out of those that inherit it, and give its holders another, before you delete it.
#   basis: The 409 is recorded on a real server. Global roles and bindings rest on reading Rancher's source.
#   triggers:
#     - types: [rancher2_role_template]
#       actions: [delete, replace]
#       subject: role_templates
#       lookups: [role_templates, global_roles, cluster_role_bindings, project_role_bindings]
#       evidence: [users, clusters, projects]
#     - types: [rancher2_global_role]
#       actions: [delete, replace]
#       subject: global_roles
#       lookups: [global_role_bindings]
#       evidence: [users, clusters]
package cattleguard.rules["role-in-use"]

import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.reach
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.usage

findings contains result.error(effect, change, cause.explained(change, object.union(details, reach.details(_reach(change))))) if {
	some change in input.selected
	not _built_in(change)
	[effect, details] := _outcome(change)
}

decided contains result.ref(change) if {
	some change in input.selected
	_built_in(change)
}

_reach(change) := reach.of_global_role(change.id) if {
	change.type == "rancher2_global_role"
} else := usage.clusters_of(usage.stranded(change.type, change.id))

_built_in(change) if change.before.builtin == true

_outcome(change) := ["refused", {
	"summary": $"refused: role {changes.name(change)} is deleted, but inherited by {text.first_of(usage.labels(heirs))}",
	"message": $"The apply will fail: role {changes.name(change)} is inherited by {names}, and Rancher refuses to delete it.",
	"fix": $"Use two applies: first take it out of {names}, then delete it.",
	"loses": usage.ids(heirs),
	"formerly": usage.labels(heirs),
}] if {
	heirs := usage.blocking(change, change.type, change.id)
	count(heirs) > 0
	names := text.join(usage.labels(heirs))
} else := ["revokes", {
	"summary": $"deletes role {changes.name(change)}, taking it from {text.plural(count(usage.labels(holders)), "holder")}",
	"message": concat(" ", [
		$"Destroys the access of {text.plural(count(usage.labels(holders)), "holder")} of role {changes.name(change)}:",
		"Rancher will allow deleting it while it is bound.",
	]),
	"evidence": text.lines(usage.labels(holders)),
	"size": count(holders),
	"loses": usage.ids(holders),
	"formerly": usage.labels(holders),
}] if {
	holders := usage.stranded(change.type, change.id)
	count(holders) > 0
}
