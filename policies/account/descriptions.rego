# Says what an object is in the words that people know, for the report's list of changes.
#
# A description's `lines` take the place of the edits of the attributes that it `covers`.
package cattleguard.account.descriptions

import data.cattleguard.lib.access
import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.result
import data.cattleguard.lib.subjects
import data.cattleguard.lib.value

of_changes contains {"change": result.ref(change), "lines": lines, "covers": _cluster_attributes} if {
	some change in changes.of("rancher2_cluster_v2")
	change.action in {"create", "replace"}
	lines := array.flatten([_version_line(change), _pool_lines(change), _pod_security_line(change)])
}

of_changes contains {"change": result.ref(change), "lines": lines, "covers": _binding_attributes} if {
	some change in access.bindings
	lines := array.concat(_loss_lines(change), _gain_lines(change))
	count(lines) > 0
}

_template_attribute := "default_pod_security_admission_configuration_template_name"

_cluster_attributes := [
	"kubernetes_version",
	_template_attribute,
	"rke_config.machine_pools",
	"rke_config.machine_pools.name",
	"rke_config.machine_pools.quantity",
	"rke_config.machine_pools.etcd_role",
	"rke_config.machine_pools.control_plane_role",
	"rke_config.machine_pools.worker_role",
	"rke_config.machine_pools.machine_config.kind",
]

_version_line(change) := $"Kubernetes {_or_later(value.text(change.after, "kubernetes_version"))}"

_pool_lines(change) := [$"{pool.name}: {pools.describe(pool.count, pool.roles)}" | some pool in change.pools.after] if {
	count(change.pools.after) > 0
} else := ["pools: known after apply"] if {
	change.config.rke_config[0].machine_pools
} else := ["no pools in the plan: a custom cluster, whose machines register themselves"]

_pod_security_line(change) := $"Pod Security: template {_or_later(template)}" if {
	template := value.text(change.after, _template_attribute)
	template != ""
} else := "Pod Security: no template"

_or_later(written) := replace(written, "(unknown)", "(known after apply)")

_binding_attributes := [
	"name", "cluster_id", "project_id", "global_role_id", "role_template_id",
	"user_id", "user_principal_id", "group_id", "group_principal_id",
]

_loss_lines(change) := [$"it gave {access.subject_name(change.before)} {access.role_and_scope(change.before)}"] if {
	changes.destroys(change)
} else := []

_gain_lines(change) := [access.grant(change)] if {
	change.action in {"create", "replace"}
} else := []

# names has what people call each object whose id a change sets, or had.
names contains {"id": id, "name": _name_of(attribute, id)} if {
	some change in input.selected
	some side in [change.before, change.after]
	some attribute, id in object.filter(side, _referring_attributes)
	is_string(id)
	_brings(change, attribute)
	not id in {"", "(unknown)"}
}

_referring_attributes := ["cluster_id", "project_id", "user_id", "role_template_id", "global_role_id", "cloud_credential_secret_name"]

_brings(change, _) if change.action in {"create", "replace"}

_brings(change, attribute) if change.changed[attribute]

_name_of("cluster_id", id) := clusters.with_id(id).name

_name_of("user_id", id) := subjects.user_name(id)

_name_of("project_id", id) := object.get(_planned_names, id, value.text(live.items("projects"), [id, "name"]))

_name_of(attribute, id) := _planned_names[id] if attribute in {"role_template_id", "global_role_id", "cloud_credential_secret_name"}

_planned_names := index.unique({[change.id, changes.name(change)] |
	some type in ["rancher2_project", "rancher2_role_template", "rancher2_global_role", "rancher2_cloud_credential"]
	some change in changes.of(type)
	change.id != ""
})
