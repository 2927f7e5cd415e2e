# METADATA
# title: Someone gets wide access
# description: |
#   The rule warns of:
#
#   - A new administrator: a binding to `admin`, or to a global role that grants everything.
#   - A wildcard rule, or `bind`, `escalate` or `impersonate`, in a role that someone holds or that is given by default.
#   - A role that such a global role newly inherits in every cluster.
#   - Such a rule in `inherited_namespaced_rules`, which applies in that namespace of every cluster. In
#     `kube-system` and Rancher's own namespaces, reading secrets or starting pods is as wide.
#   - A new binding to a role of your own with such rules, or to a global role that reaches into every cluster in these ways.
#
#   Someone who holds a role also holds every role that it inherits. A finding hits each cluster in which the role is
#   held. It hits every cluster if the role is global, or is given by default.
#
#   An ordinary member or owner is no warning, and nor is a role that nobody holds. A binding that only
#   moves to another address gives nobody anything.
# custom:
#   fix: Grant less, or waive this finding if that much is meant.
#   basis: That Rancher accepts these is recorded on a real server, except for the rules in namespaces.
#   limits: The rules of a cluster role or a project role are read only if one of the run's stacks manages that role.
#   triggers:
#     - types: [rancher2_global_role_binding]
#       actions: [create, replace]
#       lookups: [global_roles]
#       evidence: [users]
#       later: true
#     - {types: [rancher2_*_role_template_binding], actions: [create, replace], evidence: [clusters]}
#     - {types: [rancher2_role_template, rancher2_global_role], actions: [create, replace]}
#     - types: [rancher2_role_template]
#       actions: [update]
#       changed: [rules, external, external_rules, role_template_ids, default_role]
#       lookups: [cluster_role_bindings, project_role_bindings, role_templates, global_roles, global_role_bindings]
#       evidence: [users, clusters, projects]
#       later: true
#     - types: [rancher2_global_role]
#       actions: [update]
#       changed: [rules, inherited_cluster_roles, inherited_namespaced_rules, new_user_default]
#       lookups: [global_role_bindings]
#       evidence: [users]
#       later: true
package cattleguard.rules["access-widened"]

import data.cattleguard.lib.access
import data.cattleguard.lib.changes
import data.cattleguard.lib.edition
import data.cattleguard.lib.live
import data.cattleguard.lib.reach
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.subjects
import data.cattleguard.lib.text
import data.cattleguard.rules["access-widened"].holders
import data.cattleguard.rules["access-widened"].powers

findings contains result.warning("grants", change, object.union(details, reach.details(reach.of_new_binding(change)))) if {
	some change in input.selected
	change.type in access.binding_types
	given := _powers_of(change.type, access.role(change.after))
	count(given) > 0
	count(access.grants(change.after) & _granted_before) == 0
	details := {
		"summary": _grant_in_brief(change),
		"message": $"Gives {access.grantee(change)} {access.granted_role(change)}: {text.join(given)}.",
		"size": _size(change),
		"loses": [access.grants(change.after), access.role(change.after), access.scope(change.after)],
	}
}

findings contains result.warning("grants", change, object.union(details, reach.details(_reach(change, held_by)))) if {
	some change in _roles
	not change.before.builtin == true
	gained := _gained(change)
	count(gained) > 0
	held_by := holders.of(change)
	count(held_by) > 0
	people := text.join({holder.label | some holder in held_by})
	details := {
		"attribute": min({power.attribute | some power in gained}),
		"summary": $"role {changes.name(change)} will allow {text.first_of({_power_in_brief(power) | some power in gained})}",
		"message": $"Role {changes.name(change)} will allow {text.join({power.text | some power in gained})}, to {people}.",
		"size": _size(change),
		"loses": {power.key | some power in gained},
	}
}

unverified contains result.advisory(change, "unknown", "what the role allows is not known until apply") if {
	some change in _roles
	change.action != "update"
	powers.are_unknown(change.after)
	count(holders.of(change)) > 0
}

unverified contains result.advisory(change, "not-in-snapshot", reason) if {
	not edition.has_fields_of("global_roles", 3)
	some change in input.selected
	change.type == "rancher2_global_role_binding"
	refusal.since(change, [2, 15])
	access.global_role(change.after.global_role_id).builtin == false
	reason := "the snapshot does not have the role's rules in namespaces; take a new one"
}

decided contains result.ref(change) if {
	some change in _roles
	count(_gained(change)) == 0
}

decided contains result.ref(change) if {
	some change in input.selected
	change.after.global_role_id in {"admin", "user", "user-base", "(unknown)"}
}

_grant_in_brief(change) := $"{access.grantee(change)} becomes an administrator" if {
	change.after.global_role_id in subjects.admin_roles
} else := $"{access.grantee(change)} gets wide access through {access.granted_role_in_brief(change)}"

_power_in_brief(power) := strings.replace_n({"every verb on every resource": "everything", " downstream": ""}, power.text)

_size(change) := result.whole_server if {
	startswith(change.type, "rancher2_global_role")
} else := 1

_roles := [change |
	some change in input.selected
	not change.type in access.binding_types
]

_granted_before := {grant |
	some change in access.bindings
	some grant in access.grants(change.before)
}

_powers_of("rancher2_global_role_binding", id) := {"they become an administrator"} if {
	id in subjects.admin_roles
} else := _inherited_roles(id) | _namespaced_powers(id)

_powers_of(type, id) := {power.text |
	some values in _unchanged_roles("rancher2_role_template", id)
	some power in powers.of(values)
} if {
	type != "rancher2_global_role_binding"
}

_inherited_roles(id) := {$"they get role {inherited} in every downstream cluster" |
	some inherited in live.items("global_roles")[id].inheritedClusterRoles
}

_namespaced_powers(id) := {$"they get {power.text}" |
	on_server := [values | values := access.global_role(id)]
	some values in array.concat(on_server, _unchanged_roles("rancher2_global_role", id))
	some power in powers.in_namespaces(values)
}

_unchanged_roles(type, id) := [change.after |
	some change in changes.of(type)
	change.id == id
	change.action == "no-op"
	not change.before.builtin == true
]

# A role that becomes a default gives all that it has to people who had none of it.
_gained(change) := powers.of(change.after) if {
	holders.is_default(change.after)
	not holders.is_default(change.before)
} else := powers.of(change.after) - powers.of(change.before)

_reach(change, _) := {reach.everywhere} if change.type == "rancher2_global_role"

_reach(change, held_by) := union({holder.reach | some holder in held_by}) if change.type == "rancher2_role_template"
