# METADATA
# title: Every machine of a pool is rebuilt
# description: |
#   Editing a `rancher2_machine_config_v2` in place gives each pool that uses it a new machine
#   template, in this state or not, and Rancher replaces all of their machines. So does pointing a
#   pool at a config with other content, or changing its roles.
#
#   A default that a newer provider adds, which the configuration does not set and this server does
#   not store, rebuilds nothing and gets a note.
# custom:
#   fix: Make a second machine config, and move one pool at a time to it.
#   basis: |
#     The edit and the harmless default are recorded on a real server. Changing a pool's roles or its
#     config rests on reading source.
#   triggers:
#     - types: [rancher2_machine_config_v2]
#       actions: [update]
#       changed:
#         [amazonec2_config, azure_config, digitalocean_config, google_config, harvester_config,
#         linode_config, openstack_config, vsphere_config]
#       reads: []
#       subject: machine_configs
#       lookups: [provisioning_clusters]
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - rke_config.machine_pools.machine_config
#         - rke_config.machine_pools.etcd_role
#         - rke_config.machine_pools.control_plane_role
#         - rke_config.machine_pools.worker_role
#       reads: []
package cattleguard.rules["machines-rebuilt"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.fleet
import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains {
	"severity": "warning",
	"address": change.address,
	"attribute": min(edits),
	"message": $"Rebuilds {_machines(users)}, because their machine config changes {text.join(fields)}.",
	"evidence": text.lines({fleet.describe(pool) | some pool in users}),
	"loses": [edits, {[pool.cluster, pool.name] | some pool in users}],
} if {
	some change in changes.updated("rancher2_machine_config_v2")
	edits := {path | some path in _edits(change); _takes_effect(change, path)}
	count(edits) > 0
	fields := {split(path, ".")[1] | some path in edits}
	users := {pool | some pool in fleet.pools_later[change.id]; pool.count != 0}
	count(users) > 0
}

findings contains {
	"severity": "note",
	"address": change.address,
	"message": $"Rebuilds nothing: this server does not store {text.join(_edits(change))}, which the provider fills in.",
	"cause": "not stored",
} if {
	some change in changes.updated("rancher2_machine_config_v2")
	_stored(change)
	count(_edits(change)) > 0
	every path in _edits(change) {
		not _takes_effect(change, path)
	}
}

findings contains {
	"severity": "warning",
	"address": change.address,
	"attribute": "rke_config.machine_pools",
	"item": min(object.keys(rebuilt)),
	"message": $"Rebuilds {_machines(rebuilt)} of cluster {changes.name(change)}.",
	"evidence": text.lines({pool.why | some pool in rebuilt}),
	"fix": "Add a pool with the new settings in one apply, and remove the old one in the next.",
	"loses": object.keys(rebuilt),
} if {
	some change in input.changes.rancher2_cluster_v2
	pools.may_disrupt(change)
	rebuilt := _rebuilt(change, pools.sides(change))
	count(rebuilt) > 0
}

_machines(rebuilt) := text.plural(sum([pool.count | some pool in rebuilt; is_number(pool.count)]), "machine")

_edits(change) := {path | some path, _ in change.changed; regex.match(`^\w+_config\.\w+$`, path)}

_takes_effect(change, path) if not _provider_default(change, split(path, "."))

_takes_effect(change, path) if _fold(split(path, ".")[1]) in _stored(change)

# The server leaves an empty list out, so its absence there proves nothing.
_provider_default(change, [block, field]) if {
	object.get(change.before, [block, 0, field], null) in value.blanks
	not is_array(change.after[block][0][field])
	not field in object.keys(value.fields(change.config, [block, 0]))
}

_stored(change) := {_fold(field) | some field in config.fields} if {
	config := live.inside("machine_configs", lower(value.text(change.before, "kind")))[change.id]
}

_fold(name) := lower(replace(name, "_", ""))

_rebuilt(change, both) := {key: {"count": number, "why": why} |
	some key, old in both.before
	new := both.after[key]
	number := min([old.count, new.count])
	number > 0
	reason := _reason(change, old, new)
	why := $"{old.name}, {pools.describe(number, old.roles)}: {reason}"
}

_reason(change, old, new) := $"its roles become {text.join(new.roles)}" if {
	old.roles != new.roles
	not _roles_hidden(change)
} else := $"its machine config goes from {old.config} to {replace(new.config, "(unknown)", "a new one")}" if {
	old.config != new.config
	not _same_content(old.config, new.config)
}

_roles_hidden(change) if {
	some path, _ in change.opaque
	endswith(path, "_role")
}

_same_content(old, new) if {
	some first in changes.of("rancher2_machine_config_v2")
	first.before.name == old
	some second in changes.of("rancher2_machine_config_v2")
	second.after.name == new
	true in {new != "(unknown)", first.address == second.address}
	_content(first.before) == _content(second.after)
}

_content(values) := {[name, field, setting] |
	some name, block in values
	endswith(name, "_config")
	some field, setting in block[0]
	not setting in value.blanks
}
