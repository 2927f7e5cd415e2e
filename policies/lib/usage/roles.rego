# The roles that inherit a role, and those who hold one.
package cattleguard.lib.usage

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.subjects

_now("rancher2_role_template") := index.group({[parent, _user(noun, id, role.name)] |
	some [lookup, field, noun] in [
		["role_templates", "roleTemplateIds", "role template"],
		["global_roles", "inheritedClusterRoles", "global role"],
	]
	some id, role in live.items(lookup)
	some parent in role[field]
})

_now("rancher2_global_role") := {}

_later("rancher2_role_template") := index.group(_template_holders)

_later("rancher2_global_role") := index.group({[binding.globalRoleId, _holder(id, binding, "", set())] |
	some id, binding in _lasting("global_role_bindings", "rancher2_global_role_binding")
})

_template_holders contains [binding.roleTemplateId, holder] if {
	some id, binding in _lasting("cluster_role_bindings", "rancher2_cluster_role_template_binding")
	holder := _holder(id, binding, $" in cluster {live.cluster_name(binding.clusterId)}", {clusters.with_id(binding.clusterId)})
}

_template_holders contains [binding.roleTemplateId, holder] if {
	some id, binding in _lasting("project_role_bindings", "rancher2_project_role_template_binding")
	project := object.get(input.live, ["projects", "items", binding.projectId, "name"], binding.projectId)
	holder := _holder(id, binding, $" in project {project}", {clusters.with_id(split(binding.projectId, ":")[0])})
}

_lasting(lookup, type) := object.remove(live.items(lookup), changes.destroyed_ids(type))

_holder(id, binding, scope, places) := object.union(
	_user("", id, subjects.of_binding(binding)),
	{"label": $"{subjects.of_binding(binding)}{scope}", "clusters": places},
)
