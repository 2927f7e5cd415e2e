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
#       evidence: [users]
package cattleguard.rules["role-in-use"]

import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.order
import data.cattleguard.lib.subjects
import data.cattleguard.lib.text

findings contains cause.finding(change, object.union({"severity": "error"}, _effect(change))) if {
	some change in _deleted
	not _built_in(change)
}

decided contains change.address if {
	some change in _deleted
	_built_in(change)
}

_deleted := array.concat(changes.destroyed("rancher2_role_template"), changes.destroyed("rancher2_global_role"))

_built_in(change) if change.before.builtin == true

_effect(change) := {
	"message": $"The apply will fail: role {changes.name(change)} is inherited by {text.join(heirs)}, and Rancher refuses to delete it.",
	"fix": $"Use two applies: first take it out of {text.join(heirs)}, then delete it.",
	"loses": heirs,
} if {
	change.type == "rancher2_role_template"
	heirs := {heir.label | some heir in _heirs[change.id]; not order.gone_before(change, heir.id)}
	count(heirs) > 0
} else := {
	"message": concat(" ", [
		$"Destroys the access of {text.plural(count(holders), "holder")} of role {changes.name(change)}:",
		"Rancher will allow deleting it while it is bound.",
	]),
	"evidence": text.lines(holders),
	"loses": holders,
} if {
	holders := _holders[change.type][change.id]
}

_heirs[parent] contains {"id": id, "label": $"role template {role.name}"} if {
	some id, role in live.items("role_templates")
	some parent in role.roleTemplateIds
}

_heirs[parent] contains {"id": id, "label": $"global role {role.name}"} if {
	some id, role in live.items("global_roles")
	some parent in role.inheritedClusterRoles
}

_holders.rancher2_role_template[binding.roleTemplateId] contains holder if {
	some id, binding in live.items("cluster_role_bindings")
	not id in changes.destroyed_ids("rancher2_cluster_role_template_binding")
	holder := $"{subjects.of_binding(binding)} in cluster {live.cluster_name(binding.clusterId)}"
}

_holders.rancher2_role_template[binding.roleTemplateId] contains holder if {
	some id, binding in live.items("project_role_bindings")
	not id in changes.destroyed_ids("rancher2_project_role_template_binding")
	project := object.get(live.items("projects"), [binding.projectId, "name"], binding.projectId)
	holder := $"{subjects.of_binding(binding)} in project {project}"
}

_holders.rancher2_global_role[binding.globalRoleId] contains subjects.of_binding(binding) if {
	some id, binding in live.items("global_role_bindings")
	not id in changes.destroyed_ids("rancher2_global_role_binding")
}
