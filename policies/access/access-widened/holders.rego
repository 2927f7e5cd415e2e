# Who holds a role once the run is applied. A holder has a `label`, and the `reach` of their binding.
package cattleguard.rules["access-widened"].holders

import data.cattleguard.lib.access
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.reach
import data.cattleguard.lib.usage

of(role) := union({_bound_now(role), _bound_by_the_run(role), _through_heirs(role), _by_default(role.after)})

is_default(values) if values.default_role == true

is_default(values) if values.new_user_default == true

_bound_now(role) := {{"label": user.label, "reach": user.clusters} | some user in usage.stranded(role.type, role.id)}

_bound_by_the_run(role) := {{"label": access.grantee(binding), "reach": reach.of_new_binding(binding)} |
	some key in [role.id, [role.plan, role.block]]
	some binding in _new_bindings[key]
}

_new_bindings := index.group(_by_role_id | _by_role_block)

_by_role_id := {[access.role(binding.after), binding] |
	some binding in access.bindings
	binding.action in {"create", "replace"}
}

# A new role has no id yet, so the configuration's references tell what is bound to it.
_by_role_block := {[[binding.plan, block], binding] |
	some binding in access.bindings
	access.role(binding.after) == "(unknown)"
	some attribute in ["role_template_id", "global_role_id"]
	some block in binding.sources[attribute]
}

_by_default(values) := {{"label": "everyone who gets it by default", "reach": {reach.everywhere}}} if {
	is_default(values)
} else := set()

# Whoever holds a role that inherits this one gets its rules too.
_through_heirs(role) := {holder |
	role.type == "rancher2_role_template"
	family := graph.reachable(_heirs, {role.id})
	some holder in (_of_templates(family - {role.id}) | _of_global_roles_inheriting(family | {role.id}))
}

_of_templates(ids) := {{"label": user.label, "reach": user.clusters} |
	some id in ids
	some user in usage.stranded("rancher2_role_template", id)
}

_of_global_roles_inheriting(ids) := {{"label": label, "reach": {reach.everywhere}} |
	some global_id, global_role in live.items("global_roles")
	some id in global_role.inheritedClusterRoles
	id in ids
	some user in usage.stranded("rancher2_global_role", global_id)
	label := $"{user.label} in every downstream cluster"
}

# graph.reachable visits only the nodes that are keys.
_heirs := object.union({id: set() | some id, _ in live.items("role_templates")}, index.group({[parent, id] |
	some id, template in live.items("role_templates")
	some parent in template.roleTemplateIds
}))
