# What an edit to a secret, a config map or a cloud credential does to the clusters whose nodes read it.
package cattleguard.account.shared_data

import data.cattleguard.lib.changes
import data.cattleguard.lib.readers
import data.cattleguard.lib.result

# hit gives the ids, in clusters.now, of the clusters that an edit reaches.
hit(change) := {use.cluster | some use in _uses(change)}

# edits are the updates that may reach a node.
edits := array.concat(_data_edits, _credential_edits)

_data_edits := [change |
	some type, attribute in _data_attributes
	some change in changes.updated(type)
	change.cluster == "local"
	change.changed[attribute]
]

_data_attributes := {
	"rancher2_config_map_v2": "data",
	"rancher2_registry": "registries",
	"rancher2_secret": "data",
	"rancher2_secret_v2": "data",
}

_credential_edits := [change |
	some change in changes.updated("rancher2_cloud_credential")
	count(_backup_paths(change)) > 0
]

# Rancher reads these fields for a backup whatever the credential's driver is, and no others.
_backup_paths(change) := {path |
	some path, _ in change.changed
	regex.match(`^\w+_credential_config\.(access_key|secret_key|default_\w+)$`, path)
}

_uses(change) := {use |
	some use in readers.of(change)
	_reads_the_edit(use, change)
}

_reads_the_edit(use, _) if use.keys == "any"

_reads_the_edit(use, change) if {
	some key in use.keys
	change.changed[$"data.{key}"]
}

_reads_the_edit(_, change) if changes.hidden(change, "data")

_reads_the_edit(use, change) if {
	change.type == "rancher2_registry"
	".dockerconfigjson" in use.keys
}

overrides contains object.union({"change": result.ref(change), "attribute": _data_attributes[change.type]}, _data_row(change)) if {
	some change in _data_edits
}

overrides contains object.union({"change": result.ref(change), "attribute": path}, _credential_row(change, path)) if {
	some change in _credential_edits
	some path in _backup_paths(change)
}

_data_row(change) := {"effect": "restarts", "machines": machines, "content": _is_unread(change), "text": _restart_text(change)} if {
	machines := _widest({use.machines | some use in _uses(change)})
} else := {"effect": "unjudged", "text": "The nodes that have it as a file get the new content, which is not read, without a restart."} if {
	count(_uses(change)) > 0
} else := {"effect": "unjudged", "text": _readers_unknown} if {
	not readers.are_all_known(change)
}

_readers_unknown := "Nodes restart if a cluster names it for a registry or a file. Telling which do takes the server, or a new snapshot."

_widest(groups) := [group |
	some group in ["all", "servers", "etcd"]
	group in groups
][0]

default _is_unread(_) := false

_is_unread(change) if not readers.are_all_known(change)

_is_unread(change) if _is_file(change)

_is_file(change) if {
	some use in _uses(change)
	use.is_file
}

_restart_text(change) := "Each node that has it as a file restarts with the new content." if {
	_is_file(change)
} else := _backup_text if {
	{use.machines | some use in _uses(change)} == {"etcd"}
} else := "Every node restarts with the registry's new credentials; whether they work is not checked."

_credential_row(change, path) := {"effect": "none", "text": "No cluster backs up with it; whether the new values work is not checked."} if {
	count(_uses(change)) == 0
	readers.are_all_known(change)
} else := {"effect": "unjudged", "text": "It changes the snapshots' target, and restarts etcd nodes, in clusters that do not set it."} if {
	contains(path, ".default_")
} else := {"effect": "restarts", "machines": "etcd", "content": _is_unread(change), "text": _backup_text} if {
	count(_uses(change)) > 0
} else := {"effect": "unjudged", "text": "The etcd nodes of each cluster that backs up with it restart. Telling which do takes the server."}

_backup_text := "The etcd nodes that back up with it restart; whether the new keys work is not checked."
