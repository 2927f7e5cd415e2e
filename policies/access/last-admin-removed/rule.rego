# METADATA
# title: The last administrator loses access
# description: |
#   If the apply deletes or disables every administrator, or their bindings, nobody can manage Rancher
#   until someone with access to its Kubernetes cluster resets the admin user. An administrator is an
#   enabled user, or a group, bound to `admin` or to a global role that grants everything.
#
#   Replacing the only binding counts: Terraform deletes it first, and then has no right to create the
#   new one.
# custom:
#   fix: Bind another administrator in one apply, and remove this one in the next.
#   basis: Rests on reading Rancher's source; no recording shows it.
#   limits: Administrators who go with a removed login provider are counted by `auth-provider-removed`, not here.
#   supersedes: [resource-destroyed, role-in-use, own-token-revoked]
#   triggers:
#     - types: [rancher2_global_role_binding]
#       actions: [delete, replace]
#       subject: global_role_bindings
#       lookups: [global_role_bindings, global_roles, users]
#     - types: [rancher2_user]
#       actions: [delete, replace]
#       subject: users
#       lookups: [global_role_bindings, global_roles, users]
#     - types: [rancher2_user]
#       actions: [update]
#       changed: [enabled]
#       subject: users
#       lookups: [global_role_bindings, global_roles, users]
#     - types: [rancher2_global_role]
#       actions: [delete, replace]
#       lookups: [global_role_bindings, global_roles, users]
package cattleguard.rules["last-admin-removed"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.subjects
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains {
	"severity": "error",
	"address": min({address | some id, _ in _admins; some address in _removals[id]}),
	"message": $"Destroys the last administrator's access: {text.join(names)} will have none, and nobody else has any.",
	"loses": object.keys(_admins),
} if {
	count(_admins) > 0
	not _new_admin
	every lookup in ["global_role_bindings", "global_roles", "users"] {
		live.whole(lookup)
	}
	every id, _ in _admins {
		_removals[id]
	}
	names := {subjects.of_binding(binding) | some binding in _admins}
}

decided contains change.address if {
	some change in changes.destroyed("rancher2_global_role_binding")
	change.before.global_role_id in {"user", "user-base", "clusters-create", "restricted-admin"}
}

decided contains change.address if {
	some change in changes.updated("rancher2_user")
	change.after.enabled == true
}

_admin_roles contains "admin"

_admin_roles contains id if {
	some id, role in live.items("global_roles")
	some rule in role.rules
	every list in ["apiGroups", "resources", "verbs"] {
		"*" in rule[list]
	}
}

_admins[id] := binding if {
	some id, binding in live.items("global_role_bindings")
	binding.globalRoleId in _admin_roles
	_can_sign_in(binding)
}

_can_sign_in(binding) if value.text(binding, "userId") == ""

_can_sign_in(binding) if object.get(live.items("users")[binding.userId], "enabled", true) == true

# _removals maps an administrator's binding to the changes that end it.
_removals[change.id] contains change.address if some change in changes.destroyed("rancher2_global_role_binding")

_removals[id] contains change.address if {
	some change in changes.of("rancher2_user")
	_locks_out(change)
	some id, binding in _admins
	binding.userId == change.id
}

_removals[id] contains change.address if {
	some change in changes.destroyed("rancher2_global_role")
	not change.before.builtin == true
	some id, binding in _admins
	binding.globalRoleId == change.id
}

_locks_out(change) if changes.destroys(change)

_locks_out(change) if [change.action, change.after.enabled] == ["update", false]

_new_admin if {
	some change in changes.written("rancher2_global_role_binding")
	change.after.global_role_id in _admin_roles
	true in {change.action == "create", change.create_first}
}
