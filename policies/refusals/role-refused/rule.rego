# METADATA
# title: Rancher refuses a role or a binding
# description: |
#   A binding needs exactly one subject, a user or a group, and a role that is not locked and whose
#   context is the binding's own. Any change to a binding replaces it, so the old access is gone when
#   the new one is refused. From Rancher 2.14 a second cluster binding of the same role and subject is
#   refused, and from 2.15 a second project binding. An outside user needs a login provider that is enabled.
#
#   A role's rule needs verbs, and either API groups with resources or else URLs. Only a cluster role
#   can be administrative, `external` and `external_rules` go together, and roles cannot inherit in a
#   circle. A global role can start to inherit only cluster roles that are not locked, and cannot be bound while it inherits a locked one.
# custom:
#   fix: Correct the role or the subject, as the finding says.
#   basis: Some of these faults are recorded on a real server. The others, such as duplicate bindings, rest on reading source.
#   limits: |
#     Rancher also refuses to grant more than the applier holds, and the applier's rights are not known. If a role
#     becomes external, the rule assumes that Rancher's own cluster has no ClusterRole with that role's id.
#   supersedes: [resource-destroyed, access-widened]
#   triggers:
#     - types: [rancher2_cluster_role_template_binding]
#       actions: [create, replace]
#       lookups: [role_templates, cluster_role_bindings, auth_configs]
#       new_fields: [role_templates]
#       advisory: true
#     - types: [rancher2_project_role_template_binding]
#       actions: [create, replace]
#       lookups: [role_templates, project_role_bindings, auth_configs]
#       new_fields: [role_templates]
#       advisory: true
#     - types: [rancher2_global_role_binding]
#       actions: [create, replace]
#       lookups: [global_roles, role_templates]
#       new_fields: [role_templates]
#       advisory: true
#     - {types: [rancher2_role_template, rancher2_global_role], actions: [create, update, replace], evidence: [settings]}
#     - types: [rancher2_role_template, rancher2_global_role]
#       actions: [create, update, replace]
#       has: [role_template_ids, inherited_cluster_roles]
#       lookups: [role_templates]
#       new_fields: [role_templates]
#       advisory: true
package cattleguard.rules["role-refused"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.nearest
import data.cattleguard.lib.refusal
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains refusal.error(change, _binding_problem(change)) if {
	some change in input.selected
	_bindings[change.type]
}

findings contains refusal.error(change, _global_binding_problem(change)) if {
	some change in input.selected
	change.type == "rancher2_global_role_binding"
}

findings contains refusal.error(change, problem) if {
	some change in input.selected
	change.type in {"rancher2_role_template", "rancher2_global_role"}

	# Rancher drops an edit to a built-in role before it looks at it.
	not refusal.prior(change).builtin
	some problem in _role_problems(change)
}

_bindings := {
	"rancher2_cluster_role_template_binding": {
		"context": "cluster", "scope": "cluster_id", "live_scope": "clusterId",
		"lookup": "cluster_role_bindings", "unique_since": [2, 14],
	},
	"rancher2_project_role_template_binding": {
		"context": "project", "scope": "project_id", "live_scope": "projectId",
		"lookup": "project_role_bindings", "unique_since": [2, 15],
	},
}

# _roles are the role templates as the run leaves them.
_roles := object.union(live.items("role_templates"), index.unique({[change.id, _planned_role(change)] |
	some change in changes.of("rancher2_role_template")
	change.action in {"no-op", "update"}
}))

_planned_role(change) := {
	"name": value.text(change.after, "name"),
	"context": value.first([value.text(change.after, "context"), "cluster"]),
	"locked": object.get(change.after, "locked", false),
	"roleTemplateIds": value.items(change.after, "role_template_ids"),
} if {
	not change.before.builtin
} else := {"name": change.before.name, "context": change.before.context, "locked": change.after.locked}

_bound_role(change) := _planned_role(made) if {
	made := refusal.made_for(change, "role_template_id")
	made.type == "rancher2_role_template"
} else := _roles[change.after.role_template_id]

_binding_problem(change) := _subject_problem(change, ["user_id", "user_principal_id"], ["group_id", "group_principal_id"]) if {
	_subject_problem(change, ["user_id", "user_principal_id"], ["group_id", "group_principal_id"])
} else := refusal.problem("user_principal_id", why, "Enable the login provider first.", principal) if {
	principal := value.text(change.after, "user_principal_id")
	regex.match(`^\w+_\w+://`, principal)
	_has_only_local_login
	why := $"Rancher cannot look up {principal}, since no login provider is enabled"
} else := refusal.problem("role_template_id", why, "Unlock the role, or bind another.", [role.name, "locked"]) if {
	role := _bound_role(change)
	role.locked == true
	why := $"role {role.name} is locked, and takes no new bindings"
} else := refusal.problem("role_template_id", why, _context_fix(change, wanted), [role.name, role.context]) if {
	role := _bound_role(change)
	wanted := _bindings[change.type].context
	role.context != wanted
	not value.opaque(role.context)
	why := $"role {role.name} is not a {wanted} role: it has context {text.quote(role.context)}, which a {wanted} binding does not take"
} else := _twin_problem(change)

_twin_problem(change) := object.union(refusal.problem("role_template_id", why, fix, min(twins)), {"evidence": [existing]}) if {
	kind := _bindings[change.type]
	refusal.since(change, kind.unique_since)
	twins := {id |
		some attribute, field in _subject_fields
		some id in _live_bindings[[change.after[kind.scope], change.after.role_template_id, field, change.after[attribute]]]
	}
	count(twins) > 0
	why := $"the subject already has role {change.after.role_template_id} in this {kind.context}, and Rancher refuses a second binding"
	fix := "Import the binding that exists, or remove this one."
	existing := $"the binding that exists has the id {min(twins)}"
}

_has_only_local_login if {
	live.whole("auth_configs")
	every id, config in live.items("auth_configs") {
		_is_local_or_off(id, config)
	}
	every type, _ in input.changes {
		not startswith(type, "rancher2_auth_config_")
	}
}

_is_local_or_off("local", _)

_is_local_or_off(_, config) if not config.enabled

_subject_fields := {"user_id": "userId", "user_principal_id": "userPrincipalId", "group_principal_id": "groupPrincipalId"}

_live_bindings := index.group({[[binding[kind.live_scope], binding.roleTemplateId, field, binding[field]], id] |
	some type, kind in _bindings
	deleted := changes.destroyed_ids(type)
	some id, binding in live.items(kind.lookup)
	not id in deleted
	some field in _subject_fields
	binding[field] != ""
})

_context_fix(change, wanted) := $"Bind a {wanted} role, such as {text.quote(like)}, or use the other kind of binding." if {
	like := nearest.name(regex.replace(value.text(change.after, "role_template_id"), `^(cluster|project)`, wanted), _roles_for(wanted))
} else := $"Bind a role whose context is {wanted}, or use the other kind of binding."

_roles_for(context) := {id |
	some id, role in _roles
	role.context == context
}

_subject_problem(change, users, groups) := refusal.problem(users[0], why, "Make one binding for each.", "two subjects") if {
	_surely_sets(change, users)
	_surely_sets(change, groups)
	why := "the binding names both a user and a group"
} else := refusal.problem(users[0], "the binding names neither a user nor a group", fix, "no subject") if {
	every attribute in array.concat(users, groups) {
		_is_unset(change, attribute)
	}
	fix := $"Set {users[0]} or group_principal_id."
}

_surely_sets(change, attributes) if {
	some attribute in attributes
	refusal.is_given(change.after[attribute])
}

_surely_sets(change, attributes) if {
	some attribute in attributes
	count(change.sources[attribute]) > 0
	change.after[attribute] == "(unknown)"
	refusal.made_for(change, attribute).type == "rancher2_user"
}

_is_unset(change, attribute) if value.text(change.after, attribute) == ""

# The provider leaves a subject that the configuration lacks unknown, for the server to fill in.
_is_unset(change, attribute) if {
	change.after[attribute] == "(unknown)"
	count(change.config) > 0
	object.get(change.config, attribute, null) in {null, ""}
}

_global_binding_problem(change) := _subject_problem(change, ["user_id", "user_principal_id"], ["group_principal_id"]) if {
	_subject_problem(change, ["user_id", "user_principal_id"], ["group_principal_id"])
} else := refusal.problem("global_role_id", why, "Unlock it, or take it out of the global role first.", locked) if {
	locked := {_roles[id].name |
		some id in _inherited(change.after.global_role_id)
		_roles[id].locked == true
	}
	count(locked) > 0
	why := $"global role {change.after.global_role_id} inherits the locked {text.named("role", locked)}, and takes no new bindings"
}

_inherited(id) := object.get(_planned_inheritance, id, value.items(live.items("global_roles"), [id, "inheritedClusterRoles"]))

_planned_inheritance := index.unique({[change.id, value.items(change.after, "inherited_cluster_roles")] |
	some change in changes.updated("rancher2_global_role")
})

_role_problems(change) := union({_rule_problems(change), _inheritance_problems(change), _template_problems(change)})

_rule_problems(change) := {refusal.problem(attribute, why, fault.fix, fault.what) |
	refusal.since(change, [2, 9])
	some attribute in _rule_lists(change)
	refusal.brings(change, attribute)
	some position, rule in value.items(change.after, attribute)
	is_object(rule)
	fault := _fault(rule)
	why := $"block {position + 1} of {attribute} in role {change.after.name} {fault.what}"
}

_rule_lists(change) := ["rules", "external_rules"] if {
	change.after.external == true
} else := ["rules"]

_fault(rule) := {"what": "has no verbs", "fix": "Give it verbs."} if {
	_lacks(rule, "verbs")
} else := {"what": "has non_resource_urls beside groups or resources", "fix": "Put the URLs in a block of their own."} if {
	count(value.items(rule, "non_resource_urls")) > 0
	some attribute in ["api_groups", "resources", "resource_names"]
	count(value.items(rule, attribute)) > 0
} else := {"what": "has no api_groups", "fix": `Name its API groups; the core group is [""].`} if {
	_lacks(rule, "non_resource_urls")
	_lacks(rule, "api_groups")
} else := {"what": "has no resources", "fix": "Name its resources."} if {
	_lacks(rule, "non_resource_urls")
	_lacks(rule, "resources")
}

_lacks(rule, attribute) if object.get(rule, attribute, null) in {null, []}

_inheritance_problems(change) := {refusal.problem("inherited_cluster_roles", why, fix, role.name) |
	fix := "Inherit only cluster roles that are not locked."
	some role in _newly_inherited(change)
	unfit := _unfit(role)
	why := $"global role {change.after.name} cannot inherit {role.name}, since that {unfit}"
}

_newly_inherited(change) := {_roles[id] | some id in refusal.new_values(change, "inherited_cluster_roles")}

_unfit(role) := "is locked" if {
	role.locked == true
} else := "is not a cluster role" if {
	role.context != "cluster"
}

_template_problems(change) := {problem | some problem in [_administrative(change), _circle(change), _external(change)]} - {null}

_administrative(change) := refusal.problem("administrative", why, "Remove administrative, or make it a cluster role.", "project") if {
	change.after.administrative == true
	change.after.context == "project"
	why := $"project role {change.after.name} cannot be administrative, since only a cluster role can"
} else := null

# An external role takes its rules from external_rules, or from a cluster role named by its id, which a new role cannot have.
_external(change) := refusal.problem("external", why, "Give it external_rules, or remove external.", "no rules") if {
	refusal.since(change, [2, 9])
	refusal.brings(change, "external")
	change.after.external == true
	value.items(change.after, "external_rules") == []
	why := $"role {change.after.name} is external, and has no external_rules"
} else := refusal.problem("external_rules", why, "Set external = true, or make them rules.", "not external") if {
	refusal.is_new(change)
	object.get(change.after, "external", null) in {null, false}
	count(refusal.new_values(change, "external_rules.verbs")) > 0
	why := $"role {change.after.name} has external_rules, and is not external"
} else := null

_circle(change) := refusal.problem("role_template_ids", why, "Take one of the roles out of the circle.", through) if {
	change.action == "update"
	through := {id |
		some id in refusal.new_values(change, "role_template_ids")
		change.id in graph.reachable(_parents, {id})
	}
	count(through) > 0
	why := $"role {change.after.name} would inherit from itself, through {text.join(through)}"
} else := null

_parents := {id: value.items(role, "roleTemplateIds") | some id, role in _roles}
