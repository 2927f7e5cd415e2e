# Works out which machines Rancher replaces: those of each pool whose machine template changes.
package cattleguard.lib.rebuilds

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.drivers
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.value
import data.cattleguard.lib.version

# edits are the driver fields that a machine config's plan shows as changed, such as amazonec2_config.ami.
edits(change) := {path |
	some path, _ in change.changed
	regex.match(`^\w+_config\.\w+$`, path)
}

# real_edits are those that change what the server stores.
real_edits(change) := {path |
	some path in edits_less_defaults(change)
	not drivers.leaves_server_alone(change, path)
}

# edits_less_defaults leaves out the diffs in which the provider and the server only disagree on a default.
edits_less_defaults(change) := {path |
	some path in edits(change)
	not _is_noise(change, split(path, "."))
}

# by_config lists the pools that an edit to their machine config rebuilds now.
by_config(change) := {pool |
	some pool in outdated_by_config(change)
	not pool.waits
}

# outdated_by_config lists the pools that an edit to their machine config gives a new template, each with the machines that it
# has now and keeps. A pool that is paused throughout waits. One that this run pauses does not, as its config is written first.
outdated_by_config(change) := {object.union(pool, {"count": rebuilt, "waits": {old.paused, pool.paused} == {true}}) |
	count(real_edits(change)) > 0
	some pool in clusters.pools_later[change.id]
	old := _pools_now[[pool.cluster, pool.key]]
	rebuilt := min([old.count, pool.count])
	is_number(rebuilt)
	rebuilt > 0
}

_pools_now := index.unique([[[cluster.ref, key], pool] |
	some cluster in clusters.now
	some key, pool in cluster.pools
])

# by_cluster has the pools that a change to their cluster rebuilds now.
by_cluster(change) := {key: pool |
	some key, pool in outdated_by_cluster(change)
	not pool.waits
}

# outdated_by_cluster maps the pools that a change to their cluster gives a new template to their count, and to why.
outdated_by_cluster(change) := {key: {"count": number, "old": old, "new": new, "waits": object.get(new, "paused", false)} |
	change.action == "update"
	both := pools.sides(change)
	both.before != both.after
	some key, old in both.before
	new := both.after[key]
	old != new
	number := min([old.count, new.count])
	number > 0
	_new_template(old, new)
}

_new_template(old, new) if {
	old.config != new.config
	not _same_content(old.config, new.config)
}

# Configs of two kinds can have one name.
_new_template(old, new) if {
	old.kind != new.kind
	not new.kind in {"", "(unknown)"}
}

_new_template(old, new) if {
	roles_rebuild
	old.roles != new.roles
}

_new_template(old, new) if count(template_edits(old, new)) > 0

# template_edits names the settings of a hosted node group that differ.
template_edits(old, new) := {field |
	some field, setting in new.template
	value.first([setting]) != value.first([object.get(old.template, field, null)])
}

# From 2.8 on, Rancher gives running machines their new roles.
roles_rebuild if version.parts(input.server.version) < [2, 8]

# The provider fills in a field that this server's driver does not have. An empty list is never stored, so its absence proves nothing.
_is_noise(change, [block, field]) if {
	object.get(change.before, [block, 0, field], null) in value.blanks
	not is_array(change.after[block][0][field])
	not field in object.keys(value.fields(change.config, [block, 0]))
	not _fold(field) in object.get(_stored_fields, change.id, set())
}

# The provider leaves an empty field out, and the server puts its driver's default back.
_is_noise(change, [block, field]) if {
	object.get(change.after, [block, 0, field], null) in {null, ""}
	change.before[block][0][field] == _default(change, block, field)
}

_default(change, block, field) := _server_defaults[change.id][_fold(field)] if {
	_server_defaults[change.id]
} else := _known_defaults[block][field]

# Each pool carries its driver's schema.
_server_defaults := index.unique({[id, defaults] |
	some cluster in clusters.now
	some pool in cluster.pools
	id := clusters.config_id(cluster, pool)
	id in _edited_ids
	pool.defaults
	defaults := {_fold(field): setting | some field, setting in pool.defaults}
})

_edited_ids := {change.id | some change in changes.updated("rancher2_machine_config_v2")}

# Where no pool can be read, these are the drivers' defaults that provider 13 lacks.
_known_defaults := {
	"amazonec2_config": {"http_protocol_ipv6": "disabled"},
	"google_config": {"username": "docker-user"},
	"openstack_config": {"volume_size": "0"},
	"vsphere_config": {"creation_type": "legacy", "graceful_shutdown_timeout": "0"},
}

_stored_fields := index.group({[change.id, _fold(field)] |
	some change in changes.updated("rancher2_machine_config_v2")
	some field in live.inside("machine_configs", lower(value.text(change.before, "kind")))[change.id].fields
})

# _fold gives the provider's and the server's name for a field one spelling.
_fold(name) := "enablepublicipstandardsku" if {
	name == "use_public_ip_standard_sku"
} else := lower(replace(name, "_", ""))

_same_content(old, new) if {
	some first in _by_name_before[old]
	some second in _by_name_after[new]
	_is_certain(new, first, second)
	first.content == second.content
}

_is_certain(name, _, _) if name != "(unknown)"

_is_certain(_, first, second) if first.place == second.place

_by_name_before := index.group({[change.before.name, _summary(change, change.before)] |
	some change in changes.of("rancher2_machine_config_v2")
})

_by_name_after := index.group({[change.after.name, _summary(change, change.after)] |
	some change in changes.of("rancher2_machine_config_v2")
})

_summary(change, values) := {"place": [change.plan, change.address], "content": _content(values)}

_content(values) := {[block, field, setting] |
	some block, blocks in values
	endswith(block, "_config")
	some field, setting in blocks[0]
	not setting in value.blanks
	not _known_defaults[block][field] == setting
	not $"{block}.{field}" in drivers.never_sent
}
