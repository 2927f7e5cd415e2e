# METADATA
# title: A cluster names a secret or config map that does not exist
# description: |
#   Rancher stores a `rancher2_cluster_v2` without looking for the secrets and config maps that it names.
#   While one is missing, Rancher cannot write the nodes' configuration: a new cluster never comes up, and
#   a running one takes no new node, setting or version.
#
#   | Named in | It must be in the cluster `local`, in |
#   |-|-|
#   | a registry's `auth_config_secret_name` or `tls_secret_name` | the cluster's `fleet_namespace`, with a type that fits |
#   | a source of `machine_selector_files` | the cluster's `fleet_namespace` |
#   | `cloud-provider-config: secret://NAMESPACE:NAME` | that namespace, and it must list the cluster as allowed |
#
#   An object exists if any stack of the run manages it. For other objects, cattleguard asks Rancher, and reads only
#   their names and types.
# custom:
#   fix: Create the object where the finding says, or correct its name.
#   basis: Rancher takes such a cluster. That its nodes get no configuration rests on reading Rancher's source.
#   limits: |
#     The read-only role may not list secrets or config maps. With that role the check is advisory, unless another
#     cluster names the same object. It is advisory too where the kubernetes, kubectl or helm provider may make the
#     object. A file counts even if its selector picks no machine.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [create, replace]
#       has: [rke_config]
#       lookups: [secret_names, config_map_names]
#       evidence: [provisioning_clusters]
#       later: true
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - rke_config.registries.configs
#         - rke_config.machine_selector_files
#         - rke_config.machine_global_config
#         - rke_config.machine_selector_config
#       reads: []
#       lookups: [secret_names, config_map_names]
#       evidence: [provisioning_clusters]
#       later: true
package cattleguard.rules["secret-missing"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.nearest
import data.cattleguard.lib.readers
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.settings
import data.cattleguard.lib.text

findings contains refusal.stall(change, _problem(use)) if {
	some change in input.selected
	some use in _unmanaged(change)
	live.whole(_lookup(use))
}

# pool-stalls says the same of a file's source.
findings contains refusal.stall(change, refusal.problem(use.attribute, why, fix, [use.name, "not allowed"])) if {
	some change in input.selected
	some use in readers.brought(change)
	use.purpose == "cloud config"
	refusal.is_given(change.after.name)
	readers.refuses(readers.managed(use), use, change.after.name)
	why := $"secret {use.name} does not allow this cluster to read it"
	fix := $"Add {change.after.name} to the secret's annotation {readers.permits[use.purpose]}."
}

findings contains refusal.stall(change, refusal.problem(attribute, why, "Write it as secret://NAMESPACE:NAME.", "malformed")) if {
	some change in input.selected
	some ["cloud-provider-config", attribute] in settings.touched_keys(change)
	some written in (settings.values_of(change, "after", "cloud-provider-config") - _earlier_cloud_configs(change))
	is_string(written)
	startswith(written, "secret://")
	not regex.match(`^secret://[^:]+:[^:]+$`, written)
	why := "the secret of cloud-provider-config is not named by its namespace, a colon and its name"
}

unverified contains result.advisory(change, _code(use), _doubt(use)) if {
	some change in input.selected
	use := min({each |
		some each in _unmanaged(change)
		_is_in_doubt(each)
	})
}

# Only a server that fails is left to the triggers to report. For want of data, the rule names the object itself.
decided contains result.ref(change) if {
	some change in input.selected
	every use in _unmanaged(change) {
		live.status(_lookup(use)) in (_want_of_data | {"ok"})
	}
}

_want_of_data := {"partial", "forbidden", "offline", "not-in-snapshot", "stale-snapshot"}

_lookup(use) := $"{replace(use.kind, " ", "_")}_names/{use.namespace}"

# The webhook makes the secret of a cluster's admission template, and secret-in-use reports what the run deletes.
_unmanaged(change) := {use |
	some use in readers.brought(change)
	not readers.managed(use)
	not readers.is_deleted(use)
	not endswith(use.name, "-admission-configuration-psact")
}

_earlier_cloud_configs(change) := settings.values_of(change, "before", "cloud-provider-config") if {
	change.action == "update"
} else := set()

_problem(use) := refusal.problem(use.attribute, why, _fix(use), use.name) if {
	not live.items(_lookup(use))[use.name]
	not _may_be_made(use)
	why := $"there is no {use.kind} {use.name} in {use.namespace}"
} else := refusal.in_brief(refusal.problem(use.attribute, why, fix, [use.name, type]), $"secret {use.name} has the wrong type") if {
	type := live.items(_lookup(use))[use.name].type
	types := readers.secret_types[use.purpose]
	not type in types
	why := $"secret {use.name} has the type {type}, which a {use.purpose} cannot have"
	fix := $"Use a secret of type {concat(" or ", types)}."
}

_fix(use) := $"{misplaced} is in another cluster or namespace. Give it {_place(use)}." if {
	misplaced := min(_addresses_by_name(use.kind)[use.name])
} else := $"Did you mean {text.quote(meant)}? If not, add a {_types[use.kind]} with {_place(use)}." if {
	meant := nearest.name(use.name, live.ids(_lookup(use)))
} else := $"Add a {_types[use.kind]} of that name, with {_place(use)}."

_addresses_by_name(kind) := index.group({[change.after.name, change.address] | some change in changes.of(_types[kind])})

_place(use) := $`cluster_id = "local" and namespace = {text.quote(use.namespace)}`

_types := {"secret": "rancher2_secret_v2", "config map": "rancher2_config_map_v2"}

_is_in_doubt(use) if {
	live.status(_lookup(use)) in _want_of_data
	not readers.is_named_now(use)
}

_is_in_doubt(use) if {
	live.whole(_lookup(use))
	not live.items(_lookup(use))[use.name]
	_may_be_made(use)
}

_code(use) := "unknown" if {
	live.whole(_lookup(use))
} else := live.status(_lookup(use))

_doubt(use) := $"{stake}; it is not there now, and the plan does not show whether this run makes it" if {
	live.whole(_lookup(use))
	stake := _stake(use)
} else := $"{_stake(use)}; {object.get(input.live, [_lookup(use), "reason"], "it was not looked up")}"

_stake(use) := $"Rancher stops reconciling the cluster unless {use.kind} {use.name} exists in {use.namespace}"

_may_be_made(use) if {
	some plan in input.plans
	some type in plan.other_creations
	regex.match($`^(kubernetes_({replace(use.kind, " ", "_")}|manifest)|kubectl_manifest|helm_release)`, type)
}

_may_be_made(use) if {
	some place in [[use.namespace, "(unknown)"], ["(unknown)", use.name], ["(unknown)", "(unknown)"]]
	place != [use.namespace, use.name]
	place in _new_places(use.kind)
}

_new_places(kind) := {[change.after.namespace, change.after.name] |
	some change in refusal.created(_types[kind])
	change.cluster in {"local", ""}
}
