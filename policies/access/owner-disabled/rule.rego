# METADATA
# title: A user who owns a cluster is disabled
# description: |
#   A `rancher2_user` with `enabled = false` cannot sign in, and every token and kubeconfig of theirs
#   stops working, those in pipelines too. The plan does not show what the user is needed for.
#
#   The rule warns if the user is an administrator, owns a cluster, or is the last owner of a project.
#   It says where no other owner is left. A role that inherits an owner's role counts as one.
#   Disabling anyone else is listed as a change that revokes access.
# custom:
#   fix: Give the role to someone else, and move pipelines off this user's tokens. Then waive this finding.
#   basis: A real server stored the disabled user and kept their bindings. That their tokens fail rests on Rancher's source.
#   limits: The groups that a user is in are not known, so only the user's own bindings count.
#   triggers:
#     - types: [rancher2_user]
#       actions: [update]
#       changed: [enabled]
#       lookups: [users, role_templates, global_roles, global_role_bindings, cluster_role_bindings, project_role_bindings]
#       evidence: [clusters, projects]
#       later: true
package cattleguard.rules["owner-disabled"]

import data.cattleguard.lib.access
import data.cattleguard.lib.changes
import data.cattleguard.lib.edits
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.reach
import data.cattleguard.lib.result
import data.cattleguard.lib.subjects
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.warning("revokes", change, object.union(reach.details(reach.of_user(change.id)), {
	"attribute": "enabled",
	"summary": $"disables user {name}, {_standing(scopes)}",
	"message": $"Disables user {name}, {_standing(scopes)}. The user's tokens and kubeconfigs stop working too.",
	"evidence": text.lines({_line(scope) | some scope in scopes}),
	"size": count(scopes),
	"deliberate": true,
	"loses": scopes,
})) if {
	some change in input.selected
	edits.is_switched_off(change, "enabled")
	scopes := {scope |
		some scope in _owned_by[change.id]
		_is_worth_a_warning(scope)
	}
	count(scopes) > 0
	name := value.first([value.text(change.before, "username"), changes.name(change)])
}

decided contains result.ref(change) if {
	some change in input.selected
	change.after.enabled == true
}

# A scope is the id of a cluster or of a project, or this for all of Rancher.
_everything := ""

_is_project(scope) if contains(scope, ":")

_is_worth_a_warning(scope) if not _is_project(scope)

_is_worth_a_warning(scope) if not scope in _owned_later

_standing(scopes) := "an administrator" if {
	_everything in scopes
} else := "a cluster's owner" if {
	some scope in scopes
	not _is_project(scope)
} else := "a project's last owner"

_line(scope) := "administers Rancher" if {
	scope == _everything
} else := $"owns {_place(scope)}" if {
	scope in _owned_later
} else := $"owns {_place(scope)}, which is left with no owner"

_place(scope) := $"project {object.get(live.items("projects"), [scope, "name"], scope)}" if {
	_is_project(scope)
} else := $"cluster {live.cluster_name(scope)}"

_owned_by := index.group({[owner.user, owner.scope] | some owner in _owners})

_owners contains {"binding": id, "user": value.text(binding, "userId"), "scope": scope} if {
	some lookup, field in {"cluster_role_bindings": "clusterId", "project_role_bindings": "projectId"}
	some id, binding in live.items(lookup)
	binding.roleTemplateId in _owner_roles
	scope := binding[field]
}

_owners contains {"binding": id, "user": value.text(binding, "userId"), "scope": _everything} if {
	some id, binding in live.items("global_role_bindings")
	binding.globalRoleId in subjects.admin_roles
}

_owner_roles := {"cluster-owner", "project-owner"} | graph.reachable(_heirs, {"cluster-owner", "project-owner"})

_heirs := object.union({id: set() | some id, _ in live.items("role_templates")}, index.group({[parent, id] |
	some id, role in live.items("role_templates")
	some parent in role.roleTemplateIds
}))

_owned_later contains owner.scope if {
	some owner in _owners
	not owner.binding in _deleted_bindings
	not owner.user in _shut_out
}

_owned_later contains access.scope(change.after) if {
	some change in access.bindings
	change.action in {"create", "replace"}
	access.role(change.after) in _owner_roles
}

_deleted_bindings := union({changes.destroyed_ids(type) | some type in access.binding_types})

_shut_out := union({
	changes.destroyed_ids("rancher2_user"),
	{change.id | some change in changes.updated("rancher2_user"); change.after.enabled == false},
	{id | some id, user in live.items("users"); user.enabled == false},
})
