# Projects' quotas as the run leaves them, and the namespaces that share each.
#
# A limit maps the provider's name for a resource to an amount; one from the `extended` map is named
# extended.NAME. A project goes by its id, or while it has none by its plan and address.
package cattleguard.rules["quota-refused"].quotas

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.quantity
import data.cattleguard.lib.refusal
import data.cattleguard.lib.value

# projects has each project's `name`, `limit` and namespace `share`. A project without a quota has an empty limit.
projects := object.union_n([_unchanged, _on_server, _written])

# of_project reads the quota in a project's values.
of_project(values) := {
	"name": value.text(values, "name"),
	"limit": _amounts(value.fields(values, ["resource_quota", 0, "project_limit", 0])),
	"share": _amounts(value.fields(values, ["resource_quota", 0, "namespace_default_limit", 0])),
}

of_namespace(values) := _amounts(value.fields(values, ["resource_quota", 0, "limit", 0]))

# is_readable is false if any part of a change's quota is unknown, or is no quantity.
is_readable(change) if {
	written := {leaf |
		walk(value.items(change.after, "resource_quota"), [_, leaf])
		is_string(leaf)
		leaf != ""
	}
	every leaf in written {
		regex.match(quantity.pattern, leaf)
	}
}

key(change) := change.id if {
	change.action == "update"
} else := $"{change.plan}/{change.address}"

# project_of is the key of the project that a namespace will be in.
project_of(change) := key(refusal.made_for(change, "project_id")) if {
	change.after.project_id == "(unknown)"
} else := value.text(change.after, "project_id")

# used is what Rancher has handed out of a project's limit.
used(id) := _live_amounts(value.fields(live.items("projects"), [id, "resourceQuota", "usedLimit"]))

# members maps each namespace that is in a project now to its limit.
members(id) := {name: _annotated(namespaces[name]) | some name in object.get(_names_by_project, [id], set())} if {
	namespaces := live.inside("namespaces", split(id, ":")[0])
}

_names_by_project := index.group({[namespace.metadata.annotations["field.cattle.io/projectId"], name] |
	some lookup, list in input.live
	startswith(lookup, "namespaces/")
	list.outdated == false
	some name, namespace in list.items
})

_annotated(namespace) := _live_amounts(value.fields(json.unmarshal(written), "limit")) if {
	written := value.text(namespace, ["metadata", "annotations", "field.cattle.io/resourceQuota"])
	json.is_valid(written)
} else := {}

_written := {key(change): of_project(change.after) |
	some change in changes.written("rancher2_project")
	is_readable(change)
	not _has_rival(change)
}

# Two stacks that manage one project have a finding of their own, and leave its quota in doubt.
_has_rival(change) if count(_writers[key(change)]) > 1

_writers := index.group({[key(change), [change.plan, change.address]] | some change in changes.written("rancher2_project")})

_unchanged := index.unique({[change.id, of_project(change.before)] |
	some change in changes.of("rancher2_project")
	change.action == "no-op"
	not _on_server[change.id]
	not _writers[change.id]
})

_on_server := {id: quota |
	input.live.projects.outdated == false
	some id, project in live.items("projects")
	not _writers[id]
	quota := {
		"name": project.name,
		"limit": _live_amounts(value.fields(project, ["resourceQuota", "limit"])),
		"share": _live_amounts(value.fields(project, ["namespaceDefaultResourceQuota", "limit"])),
	}
}

is_extended(resource) if startswith(resource, "extended.")

# fields are what Rancher compares between two limits. To it, all extended resources are one field.
fields(limit) := {split(resource, ".")[0] | some resource, _ in limit}

_amounts(limit) := object.union(fixed, _extended_amounts(limit)) if {
	fixed := {resource: quantity.amount(written) | some resource, written in limit}
}

_live_amounts(limit) := object.union(fixed, _extended_amounts(limit)) if {
	fixed := {_resources[field]: quantity.amount(written) | some field, written in limit}
}

_extended_amounts(limit) := {$"extended.{name}": quantity.amount(written) |
	not refusal.server_is_before([2, 14])
	some name, written in value.fields(limit, "extended")
}

_resources := {
	"configMaps": "config_maps", "limitsCpu": "limits_cpu", "limitsMemory": "limits_memory",
	"persistentVolumeClaims": "persistent_volume_claims", "pods": "pods", "replicationControllers": "replication_controllers",
	"requestsCpu": "requests_cpu", "requestsMemory": "requests_memory", "requestsStorage": "requests_storage",
	"secrets": "secrets", "services": "services", "servicesLoadBalancers": "services_load_balancers",
	"servicesNodePorts": "services_node_ports",
}
