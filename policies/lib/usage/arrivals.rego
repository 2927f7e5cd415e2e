# The references that the run's changes add, by the object that each names.
package cattleguard.lib.usage

import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.run
import data.cattleguard.lib.value

# arriving lists the changes that start to use the object that a change manages.
arriving(change) := object.get(_by_object, [_object_of(change)], set())

_object_of(change) := ["cluster", clusters.management_id(change)] if {
	change.type in clusters.types
} else := [change.type, change.cluster, change.id] if {
	change.type == "rancher2_namespace"
} else := [change.type, change.id]

# _references maps each attribute that names another object to that object's type.
_references := {
	"cluster_template_id": "rancher2_cluster_template",
	"default_cluster_role_for_project_members": "rancher2_role_template",
	"default_pod_security_admission_configuration_template_name": "rancher2_pod_security_admission_configuration_template",
	"global_role_id": "rancher2_global_role",
	"inherited_cluster_roles": "rancher2_role_template",
	"node_template_id": "rancher2_node_template",
	"project_id": "rancher2_project",
	"role_template_id": "rancher2_role_template",
	"role_template_ids": "rancher2_role_template",
	"user_id": "rancher2_user",
}

_by_object := index.group({[named, object.filter(change, ["stack", "address"])] |
	some change in run.all_changes
	_may_name_another(change)
	startswith(change.type, "rancher2_")
	some named in (_named_by(change, change.after) - _named_so_far(change))
})

_may_name_another(change) if change.action in {"create", "replace"}

_may_name_another(change) if {
	change.action == "update"
	count(object.keys(change.changed) & _naming_attributes) > 0
}

_naming_attributes := object.keys(_references) | {"cluster_id", "namespace", "namespace_id"}

_named_so_far(change) := _named_by(change, change.before) if {
	change.action == "update"
} else := set()

_named_by(change, values) := union({
	{[type, id] |
		some attribute, type in _references
		some id in _as_list(values[attribute])
	},
	{["cluster", split(value.text(values, attribute), ":")[0]] | some attribute in ["cluster_id", "project_id"]} - {["cluster", ""]},
	{["rancher2_namespace", change.cluster, value.text(values, attribute)] | some attribute in ["namespace", "namespace_id"]},
})

_as_list(found) := found if {
	is_array(found)
} else := [found]
