# METADATA
# title: An attribute names something that does not exist
# description: |
#   Terraform does not check that an id means anything. The provider or Rancher refuses a cluster,
#   project, namespace, role, global role or Fleet workspace that the server lacks. The usual causes
#   are a typing slip, an id from another server, and a display name in place of an id.
#
#   An object counts as existing if any stack of the run creates it. So does a namespace that an app is installed into,
#   since installing creates it. The provider also refuses a project, namespace or app in a cluster that is not up,
#   unless `wait_for_cluster` tells it to wait.
# custom:
#   fix: Use the id that the finding offers, or refer to the resource that makes the object.
#   basis: Some of these faults are recorded on a real server. The others rest on reading source.
#   limits: |
#     A principal of an outside login provider cannot be looked up. A namespace is not judged where
#     the run also creates objects with the kubernetes, kubectl or helm provider, which may make it.
#   supersedes: [name-taken, quota-refused, role-refused, chart-missing, access-widened, resource-destroyed]
#   triggers:
#     - types:
#         - rancher2_project
#         - rancher2_cluster_role_template_binding
#         - rancher2_app_v2
#         - rancher2_catalog_v2
#         - rancher2_storage_class_v2
#         - rancher2_cluster_sync
#       actions: [create, replace]
#       lookups: [clusters]
#       advisory: true
#     - {types: [rancher2_secret_v2, rancher2_config_map_v2], actions: [create, replace], lookups: [clusters, namespaces], advisory: true}
#     - types: [rancher2_namespace, rancher2_project_role_template_binding]
#       actions: [create, replace]
#       lookups: [clusters, projects]
#       advisory: true
#     - {types: [rancher2_namespace], actions: [update], changed: [project_id], reads: [], lookups: [clusters, projects], advisory: true}
#     - types: [rancher2_secret, rancher2_registry, rancher2_certificate]
#       actions: [create, replace]
#       lookups: [clusters, projects]
#       advisory: true
#     - types: [rancher2_secret, rancher2_registry, rancher2_certificate]
#       actions: [create, replace]
#       has: [namespace_id]
#       lookups: [namespaces]
#       advisory: true
#     - {types: [rancher2_*_role_template_binding], actions: [create, replace], lookups: [role_templates], advisory: true}
#     - {types: [rancher2_global_role_binding], actions: [create, replace], lookups: [global_roles], advisory: true}
#     - types: [rancher2_role_template, rancher2_global_role]
#       actions: [create, update, replace]
#       has: [role_template_ids, inherited_cluster_roles]
#       lookups: [role_templates]
#       advisory: true
#     - {types: [rancher2_cluster_v2, rancher2_machine_config_v2], actions: [create, replace], lookups: [local_namespaces], advisory: true}
package cattleguard.rules["reference-missing"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains refusal.error(change, problem) if {
	some change in input.selected
	some reference in _open_references(change)
	live.whole(reference.lookup)
	problem := {
		"attribute": reference.attribute,
		"why": $"there is no {reference.noun} {text.quote(reference.id)}{_where(reference, change)}",
		"fix": _fix(reference),
		"facts": reference.id,
	}
}

findings contains refusal.error(change, problem) if {
	some change in input.selected
	refusal.is_new(change)
	object.get(change.after, "wait_for_cluster", false) in {false, null}
	attribute := _needs_active_cluster[change.type]
	id := split(value.text(change.after, attribute), ":")[0]
	cluster := live.items("clusters")[id]
	_is_down(cluster)
	not id in _changing_clusters
	problem := {
		"attribute": attribute,
		"why": $"cluster {cluster.name} is not up, and the provider does not wait for it",
		"fix": "Apply this once the cluster is up. A project or namespace can wait for it, with wait_for_cluster.",
		"facts": [id, "not active"],
	}
}

decided contains result.ref(change) if {
	some change in input.selected
	count(_open_references(change)) == 0
}

# The provider goes by the condition Updated. A connected cluster lacks that only for a while, so it does not count.
_is_down(cluster) if {
	input.live.clusters.outdated == false
	cluster.connected == false
	not {"type": "Updated", "status": "True"} in value.items(cluster, "conditions")
}

# _attributes gives, for each type, the attributes that name another object, and what that must be.
_attributes := {
	"rancher2_app_v2": {"cluster_id": "cluster"},
	"rancher2_catalog_v2": {"cluster_id": "cluster"},
	"rancher2_certificate": {"project_id": "project", "namespace_id": "namespace"},
	"rancher2_cluster_role_template_binding": {"cluster_id": "cluster", "role_template_id": "role"},
	"rancher2_cluster_sync": {"cluster_id": "cluster"},
	"rancher2_cluster_v2": {"fleet_namespace": "Fleet workspace"},
	"rancher2_config_map_v2": {"cluster_id": "cluster", "namespace": "namespace"},
	"rancher2_global_role": {"inherited_cluster_roles": "role"},
	"rancher2_global_role_binding": {"global_role_id": "global role"},
	"rancher2_machine_config_v2": {"fleet_namespace": "Fleet workspace"},
	"rancher2_namespace": {"project_id": "project"},
	"rancher2_project": {"cluster_id": "cluster"},
	"rancher2_project_role_template_binding": {"project_id": "project", "role_template_id": "role"},
	"rancher2_registry": {"project_id": "project", "namespace_id": "namespace"},
	"rancher2_role_template": {"role_template_ids": "role"},
	"rancher2_secret": {"project_id": "project", "namespace_id": "namespace"},
	"rancher2_secret_v2": {"cluster_id": "cluster", "namespace": "namespace"},
	"rancher2_storage_class_v2": {"cluster_id": "cluster"},
}

_lookups := {
	"cluster": "clusters", "project": "projects", "role": "role_templates",
	"global role": "global_roles", "Fleet workspace": "local_namespaces",
}

_needs_active_cluster := {"rancher2_project": "cluster_id", "rancher2_namespace": "project_id", "rancher2_app_v2": "cluster_id"}

_changing_clusters := {clusters.management_id(change) | some change in refusal.written(clusters.types)}

# _open_references are those that the change brings, and that nothing seen so far satisfies.
_open_references(change) := {reference |
	some attribute, noun in _attributes[change.type]
	some id in refusal.new_values(change, attribute)
	reference := {"attribute": attribute, "noun": noun, "id": id, "lookup": _lookup(change, noun)}
	not _exists(change, reference)
}

# Undefined for a namespace in a cluster that is new, or that the object is moving to.
_lookup(change, noun) := _lookups[noun] if {
	noun != "namespace"
} else := $"namespaces/{change.cluster}" if {
	target := value.first([value.text(change.after, "cluster_id"), value.text(change.after, "project_id")])
	split(target, ":")[0] == change.cluster
}

_exists(_, reference) if live.items(reference.lookup)[reference.id]

_exists(_, reference) if reference.id in _always_there[reference.noun]

_exists(_, reference) if [reference.noun, reference.id] in _in_a_state

# A namespace in no project names just its cluster.
_exists(change, reference) if {
	change.type == "rancher2_namespace"
	live.items("clusters")[trim_suffix(reference.id, ":")]
}

_exists(change, reference) if {
	reference.noun == "namespace"
	_may_be_made(change.cluster, reference.id)
}

_exists(_, reference) if {
	reference.noun == "Fleet workspace"
	_may_be_made("local", reference.id)
}

_always_there := {"cluster": {"local"}, "namespace": {"default", "kube-system"}, "Fleet workspace": {"fleet-default", "fleet-local"}}

_nouns := {
	"rancher2_cluster": "cluster", "rancher2_cluster_v2": "cluster", "rancher2_project": "project",
	"rancher2_role_template": "role", "rancher2_global_role": "global role",
}

# The plan has just read these from the server.
_in_a_state := {[noun, clusters.management_id(change)] |
	some type, noun in _nouns
	some change in changes.of(type)
}

_may_be_made(cluster, name) if {
	some place in [cluster, ""]
	some made in [name, "(unknown)"]
	[place, made] in _planned_namespaces
}

_may_be_made(_, _) if {
	some plan in input.plans
	some type in plan.other_creations
	regex.match(`^(kubernetes_(namespace|manifest)|kubectl_manifest|helm_release)`, type)
}

_planned_namespaces := {[change.cluster, change.after[attribute]] |
	some type, attribute in {"rancher2_namespace": "name", "rancher2_app_v2": "namespace"}
	some change in changes.of(type)
}

_where(reference, change) := $" in cluster {live.cluster_name(change.cluster)}" if {
	reference.noun == "namespace"
} else := " on this server"

_fix(reference) := $"{refusal.instead(reference.id, names)} To create it, add a rancher2_namespace and refer to that." if {
	reference.noun == "namespace"
	names := live.ids(reference.lookup)
} else := $"Create the workspace in Rancher first, or use one that exists, such as {text.join(_workspaces)}." if {
	reference.noun == "Fleet workspace"
} else := $"That is a rancher2_cluster_v2's id; use its cluster_v1_id. {refusal.instead_of_id(name, live.names("clusters"))}" if {
	reference.noun == "cluster"
	[_, name] := split(reference.id, "/")
} else := $"A project's id starts with its cluster's: {text.quote(min(ids))}." if {
	reference.noun == "project"
	ids := _projects_by_short_id[reference.id]
} else := refusal.instead_of_id(name, _projects_in(cluster)) if {
	reference.noun == "project"
	[cluster, name] := split(reference.id, ":")
	count(_projects_in(cluster)) > 0
} else := refusal.instead_of_id(reference.id, live.names(reference.lookup))

_workspaces := {"fleet-default"} | {name |
	some name in live.ids("local_namespaces")
	startswith(name, "fleet-")
}

_projects_by_short_id := index.group({[split(id, ":")[1], id] | some id in live.ids("projects")})

_projects_in(cluster) := {id: live.items("projects")[id].name | some id in _projects_by_cluster[cluster]}

_projects_by_cluster := index.group({[project.clusterId, id] | some id, project in live.items("projects")})
