# METADATA
# title: The plan creates something that already exists
# description: |
#   Rancher refuses a second cluster, namespace, chart repository, admission template or user of the same name, and
#   installing an app over one that exists fails or overwrites it. These are errors. For a `rancher2_cluster`, Rancher
#   ignores letter case, and also checks the name when the cluster is renamed. Rancher allows a second project, role or
#   cluster template of the same name. That is rarely meant, so it is a warning.
#
#   The usual cause is that Terraform's state was lost. Another is a plan that was made with a token that cannot see the
#   object, because the provider treats the answer 403 as "the object is gone".
# custom:
#   fix: Import the object with the command that the finding gives, or choose another name.
#   basis: |
#     The 409 for a cluster is recorded on a real server. The other types rest on reading the source
#     of Rancher and the provider.
#   limits: Cloud credentials, secrets, config maps, storage classes and bindings are not looked up.
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [create, replace], lookups: [provisioning_clusters]}
#     - {types: [rancher2_cluster], actions: [create, replace], lookups: [clusters]}
#     - {types: [rancher2_cluster], actions: [update], changed: [name], lookups: [clusters], advisory: true}
#     - {types: [rancher2_pod_security_admission_configuration_template], actions: [create, replace], lookups: [admission_templates]}
#     - {types: [rancher2_user], actions: [create, replace], lookups: [users]}
#     - {types: [rancher2_namespace], actions: [create, replace], lookups: [namespaces]}
#     - {types: [rancher2_app_v2], actions: [create, replace], lookups: [apps]}
#     - {types: [rancher2_catalog_v2], actions: [create, replace], lookups: [repositories]}
#     - {types: [rancher2_project], actions: [create], lookups: [projects]}
#     - {types: [rancher2_role_template], actions: [create], lookups: [role_templates]}
#     - {types: [rancher2_global_role], actions: [create], lookups: [global_roles]}
#     - {types: [rancher2_cluster_template], actions: [create], lookups: [cluster_templates]}
package cattleguard.rules["name-taken"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.finding(kind.severity, _effects[kind.severity], change, {
	"attribute": "name",
	"summary": _summary(kind, _name(change)),
	"message": _message(kind, _name(change)),
	"fix": _fix(change, min(ids)),
	"cause": change.type,
	"loses": min(ids),
}) if {
	some change in _new
	kind := _kinds[change.type]
	ids := {import_id |
		some [state_id, import_id] in _existing(change)
		not [change.plan, change.cluster, state_id] in _freed
		state_id != _own_id(change)
	}
	count(ids) > 0
}

unverified contains result.unverified(change, "unknown", "its name is not known until apply") if {
	some change in _new
	_name(change) == "(unknown)"
	_kinds[change.type].severity == "error"
	not _in_new_cluster(change)
}

decided contains result.ref(change) if {
	some change in input.selected
	not _claims_name(change)
}

decided contains result.ref(change) if {
	some change in _new
	_in_new_cluster(change)
}

_kinds := {
	"rancher2_cluster_v2": {"noun": "cluster", "severity": "error"},
	"rancher2_cluster": {"noun": "cluster", "severity": "error", "lookup": "clusters"},
	"rancher2_pod_security_admission_configuration_template": {
		"noun": "admission template",
		"severity": "error",
		"lookup": "admission_templates",
	},
	"rancher2_user": {"noun": "user", "severity": "error"},
	"rancher2_namespace": {"noun": "namespace", "severity": "error"},
	"rancher2_app_v2": {"noun": "app", "severity": "error"},
	"rancher2_catalog_v2": {"noun": "repository", "severity": "error"},
	"rancher2_project": {"noun": "project", "severity": "warning", "lookup": "projects"},
	"rancher2_role_template": {"noun": "role template", "severity": "warning", "lookup": "role_templates"},
	"rancher2_global_role": {"noun": "global role", "severity": "warning", "lookup": "global_roles"},
	"rancher2_cluster_template": {"noun": "cluster template", "severity": "warning", "lookup": "cluster_templates"},
}

_new := [change |
	some change in input.selected
	_claims_name(change)
]

_claims_name(change) if change.action in {"create", "update"}

# A replacement that keeps its name deletes the old holder first, unless it has create_before_destroy.
_claims_name(change) if {
	change.action == "replace"
	not change.changed.cluster_id
	_old_holder_stays_or_differs(change)
}

_old_holder_stays_or_differs(change) if change.create_first

_old_holder_stays_or_differs(change) if {
	some path in ["name", "namespace", "fleet_namespace", "username"]
	change.changed[path]
}

_own_id(change) := change.id if {
	change.action == "update"
} else := ""

_effects := {"error": "refused", "warning": "none"}

_fix(change, _) := "Choose another name." if {
	change.action == "update"
}

_fix(change, id) := $"Import it, or choose another name:\n\n{text.import_command(change.address, id)}" if {
	change.action != "update"
}

_in_new_cluster(change) if {
	change.cluster == ""
	"(unknown)" in {value.text(change.after, "cluster_id"), value.text(change.after, "project_id")}
	_creates_cluster
}

_creates_cluster if {
	some type in ["rancher2_cluster", "rancher2_cluster_v2"]
	input.changes[type][_].action in {"create", "replace"}
}

# What the plan deletes has its own finding, which gives the moved block.
_freed contains [change.plan, change.cluster, change.id] if {
	some type, _ in _kinds
	some change in changes.destroyed(type)
	not change.create_first
}

_name(change) := value.text(change.after, "username") if {
	change.type == "rancher2_user"
} else := value.text(change.after, "name")

# _existing gives each object that has the name: its id in a state, and the id that imports it.
_existing(change) := {[id, id] |
	some id in _by_name[[change.type, _comparable(change.type, _name(change))]]
	object.get(input.live, ["projects", "items", id, "clusterId"], "") == change.cluster
} if {
	change.type in _listed_by_name
} else := {[id, id] |
	id := _v2_id(change)
	live.items("provisioning_clusters")[id]
} if {
	change.type == "rancher2_cluster_v2"
} else := {[name, concat(".", [_project(change, namespace), name])] |
	name := _name(change)
	namespace := live.inside("namespaces", change.cluster)[name]
} if {
	change.type == "rancher2_namespace"
} else := {[id, id] |
	lookup := {"rancher2_app_v2": "apps", "rancher2_catalog_v2": "repositories"}[change.type]
	key := trim_prefix(concat("/", [value.text(change.after, "namespace"), _name(change)]), "/")
	live.inside(lookup, change.cluster)[key]
	id := concat(".", [change.cluster, key])
}

_listed_by_name := {type |
	some type, kind in _kinds
	kind.lookup
} | {"rancher2_user"}

_by_name := index.group(_names)

_names contains [[type, _comparable(type, item.name)], id] if {
	some type, kind in _kinds
	some id, item in live.items(kind.lookup)
}

_names contains [["rancher2_user", user.username], id] if some id, user in live.items("users")

_comparable(type, name) := lower(name) if {
	type == "rancher2_cluster"
} else := name

_v2_id(change) := concat("/", [clusters.workspace(change.after), _name(change)])

_project(change, namespace) := value.first([
	value.text(namespace, ["metadata", "annotations", "field.cattle.io/projectId"]),
	change.cluster,
])

_summary(kind, name) := "refused: a cluster of this name already exists" if {
	kind.noun == "cluster"
} else := $"app {name} is already installed" if {
	kind.noun == "app"
} else := $"refused: {kind.noun} {name} already exists" if {
	kind.severity == "error"
} else := $"creates a second {kind.noun} named {name}"

_message(kind, name) := $"The apply will fail, or overwrite its values: app {name} is already installed." if {
	kind.noun == "app"
} else := $"The apply will fail: {kind.noun} {name} already exists on this server." if {
	kind.severity == "error"
} else := $"Creates a second {kind.noun} named {name}; one already exists on this server."
