# METADATA
# title: The last administrator loses access
# description: |
#   If the apply deletes or disables every administrator, or their bindings, nobody can manage Rancher
#   until someone with access to its Kubernetes cluster resets the admin user. An administrator is an
#   enabled user, or a group, bound to `admin` or to a global role that grants everything.
#
#   The changes of all the run's stacks count together, and so does switching off the login provider
#   that the remaining administrators need. Replacing the only binding counts:
#   Terraform deletes it first, and then has no right to create the new one.
#
#   From 2.15, the feature `hide-local-auth-provider` ends local login while an outside provider is enabled.
#   An administrator who has only a password then does not count, and hiding local login can itself
#   shut out the last one. Their tokens go on working.
# custom:
#   fix: Bind another administrator in one apply, and remove this one in the next.
#   basis: Rests on reading Rancher's source. It was not tried on a real server.
#   limits: A user with a username is taken to have a local password.
#   supersedes: [resource-destroyed, role-in-use, own-token-revoked, owner-disabled]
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
#     - types: [rancher2_auth_config_*]
#       actions: [delete, replace]
#       lookups: [global_role_bindings, global_roles, users, auth_configs]
#       later: true
#     - types: [rancher2_auth_config_*]
#       actions: [update]
#       changed: [enabled]
#       lookups: [global_role_bindings, global_roles, users, auth_configs]
#       later: true
#     - types: [rancher2_global_role_binding, rancher2_global_role, rancher2_user, rancher2_auth_config_*]
#       actions: [delete, replace]
#       lookups: [features, auth_configs]
#       later: true
#     - types: [rancher2_user, rancher2_auth_config_*]
#       actions: [update]
#       changed: [enabled]
#       lookups: [features, auth_configs]
#       later: true
#     - types: [rancher2_feature, rancher2_auth_config_*]
#       actions: [create]
#       lookups: [global_role_bindings, global_roles, users, auth_configs, features]
#       later: true
#     - types: [rancher2_feature]
#       actions: [update, replace]
#       changed: [name, value]
#       lookups: [global_role_bindings, global_roles, users, auth_configs, features]
#       later: true
package cattleguard.rules["last-admin-removed"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.local_login
import data.cattleguard.lib.logins
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.run
import data.cattleguard.lib.subjects
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.error("destroys", change, {
	"summary": $"leaves no administrator: shuts out {text.first_of(names)}",
	"message": message,
	"together": message,
	"evidence": array.concat(text.lines({$"{run.label(cause)} ends the access of {name}" | some [cause, name] in _causes}), _hidden_line),
	"loses": object.keys(_admins),
	"size": result.whole_server,
	"everywhere": true,
}) if {
	count(_admins) > 0
	not _new_admin
	_administrators_are_known
	_ends_some_access
	every id, binding in _admins {
		_has_no_access_later(id, binding)
	}
	names := {subjects.of_binding(binding) | some binding in _admins}
	message := $"Destroys the last administrator's access: {text.join(names)} will have none, and nobody else has any."
	some change in run.first_of_each_plan({cause | some [cause, _] in _causes})
}

decided contains result.ref(change) if {
	some change in input.selected
	change.before.global_role_id in {"user", "user-base", "clusters-create", "restricted-admin"}
}

decided contains result.ref(change) if {
	some change in input.selected
	change.type == "rancher2_user"
	change.action == "update"
	change.after.enabled == true
}

# Switching something on harms only where it hides local login.
decided contains result.ref(change) if {
	some change in input.selected
	_only_adds(change)
	not _may_hide_local_login(change)
}

# An older server cannot hide local login, so its features need not be read.
decided contains result.ref(change) if {
	refusal.server_is_before([2, 15])
	_administrators_are_known
	some change in input.selected
	_subject_was_read(change)
}

_administrators_are_known if {
	every lookup in ["global_role_bindings", "global_roles", "users"] {
		live.whole(lookup)
	}
}

_subject_was_read(change) if live.items(_lookups[change.type])[change.id]

_subject_was_read(change) if {
	startswith(change.type, "rancher2_auth_config_")
	live.whole("auth_configs")
}

_lookups := {"rancher2_global_role_binding": "global_role_bindings", "rancher2_global_role": "global_roles", "rancher2_user": "users"}

_only_adds(change) if change.type == "rancher2_feature"

_only_adds(change) if {
	startswith(change.type, "rancher2_auth_config_")
	not changes.destroys(change)
	change.after.enabled == true
}

_only_adds(change) if change.action == "create"

_may_hide_local_login(change) if {
	change.after.name == local_login.feature
	change.after.value != false
}

_may_hide_local_login(change) if {
	change.after.enabled == true
	refusal.since(change, [2, 15])
}

_has_no_access_later(id, _) if _removals[id]

_has_no_access_later(_, binding) if _is_shut_out_later(binding.userId)

# Removing an administrator who cannot sign in anyway loses nothing, unless that is the very last.
_ends_some_access if {
	some id, _ in _removals
	binding := _admins[id]
	not _is_shut_out_now(value.text(binding, "userId"))
}

_ends_some_access if {
	every id, _ in _admins {
		_removals[id]
	}
}

_is_shut_out_now(user_id) if {
	local_login.hidden_now
	_has_no_account_at(live.items("users")[user_id], local_login.providers_now)
}

_is_shut_out_later(user_id) if {
	local_login.hidden_later
	_has_no_account_at(live.items("users")[user_id], local_login.providers_later)
}

_has_no_account_at(user, provider_ids) if {
	homes := {split(principal, "_user://")[0] | some principal in value.items(user, "principalIds")}
	count(homes & provider_ids) == 0
}

default _hidden_line := []

_hidden_line := [$"{local_login.feature} is on, so nobody can sign in with a password"] if local_login.hidden_later

_causes contains [change, subjects.of_binding(binding)] if {
	some id, binding in _admins
	some change in _removals[id]
}

_admins := {id: binding |
	some id, binding in live.items("global_role_bindings")
	binding.globalRoleId in subjects.admin_roles
	_can_sign_in(binding)
}

_can_sign_in(binding) if value.text(binding, "userId") == ""

_can_sign_in(binding) if object.get(live.items("users")[binding.userId], "enabled", true) == true

# _removals maps an administrator's binding to the changes that end it.
_removals := index.group(_endings)

_endings contains [change.id, change] if {
	some change in input.selected
	change.type == "rancher2_global_role_binding"
}

_endings contains [id, change] if {
	some change in input.selected
	change.type == "rancher2_user"
	_locks_out(change)
	some id, binding in _admins
	binding.userId == change.id
}

_endings contains [id, change] if {
	some change in input.selected
	change.type == "rancher2_global_role"
	not change.before.builtin == true
	some id, binding in _admins
	binding.globalRoleId == change.id
}

_endings contains [id, change] if {
	some change in logins.switched_off
	some id, binding in _admins
	_needs_login(binding, change)
}

_endings contains [id, change] if {
	not local_login.hidden_now
	some id, binding in _admins
	_is_shut_out_later(binding.userId)
	some change in local_login.hiding
}

# While local login stays hidden, a password is no other way in.
_needs_login(binding, change) if {
	_is_shut_out_later(binding.userId)
	not _has_no_account_at(live.items("users")[binding.userId], {change.id})
}

_needs_login(binding, change) if logins.only_way_in(change, live.items("users")[binding.userId])

_needs_login(binding, change) if logins.serves_group(change, binding.groupPrincipalId)

_locks_out(change) if changes.destroys(change)

_locks_out(change) if {
	change.action == "update"
	change.after.enabled == false
}

_new_admin if {
	some change in changes.written("rancher2_global_role_binding")
	change.after.global_role_id in subjects.admin_roles
	_never_absent(change)
	not _is_shut_out_later(value.text(change.after, "user_id"))
	not _loses_login(value.text(change.after, "group_principal_id"))
}

_never_absent(change) if change.action == "create"

_never_absent(change) if change.create_first

_loses_login(principal) if {
	some change in logins.switched_off
	logins.serves_group(change, principal)
}
