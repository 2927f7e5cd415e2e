# Keeps the rows of flags from standing where the generated tables cannot vouch for a flag. The nodes restart all the same.
package cattleguard.account.flag_tables

import data.cattleguard.account.restarts
import data.cattleguard.lib.changes
import data.cattleguard.lib.flags
import data.cattleguard.lib.result
import data.cattleguard.lib.settings

# outrank adds these overrides to others. Of two for the same flag, the one that judges it gives way.
outrank(others) := _overrides | {other | some other in others; not _gives_way(other)}

_gives_way(other) if {
	[other.change, other.attribute] in _places
	not other.content
}

_places := {[override.change, override.attribute] | some override in _overrides}

_overrides contains _not_judged(change, path, machines, sentence) if {
	some change in changes.written("rancher2_cluster_v2")
	some list in change.flags.after
	some path in _paths_in_doubt(list)
	not _stays_the_same(change, list)
	machines := restarts.machines_of(list)
	sentence := restarts.texts[machines]
}

_overrides contains _not_judged(change, "kubernetes_version", "all", _upgrade_text) if {
	some change in changes.updated("rancher2_cluster_v2")
	change.changed.kubernetes_version
	_may_change_minor(change)
	_carries_unchecked_flags(change)
}

_paths_in_doubt(list) := {flags.attribute(list, name) | some name in _names_in_doubt(list)} | _whole(list)

# Without a table, a fault is an item that is no flag, and that makes an edit one of the whole list.
_whole(list) := {list.path | not list.has_table; count(list.faults) > 0}

_names_in_doubt(list) := {name | some name in list.doubtful} | {fault.flag | some fault in list.faults; fault.flag != ""} if {
	list.has_table
} else := object.keys(list.given) - _webhooks_flags(list)

# Rancher's webhook writes this flag for a Pod Security template, on every version.
_webhooks_flags(list) := {"admission-control-config-file" |
	[file] := list.given["admission-control-config-file"]
	endswith(file, "/rancher-psact.yaml")
}

_stays_the_same(change, list) if {
	change.action == "update"
	settings.same(change, $"{list.component}-arg")
}

_may_change_minor(change) if _minor(change.before) != _minor(change.after)

_minor(cluster) := regex.replace($"{cluster.kubernetes_version}", `^v?(\d+\.\d+).*`, "$1")

_carries_unchecked_flags(change) if {
	some list in flags.lists(change, "after")
	list.runs
	_is_unchecked(list)
}

# A list that cannot be read is left out, and each component has one for all machines.
_carries_unchecked_flags(change) if {
	count([list | some list in change.flags.after; list.machines == []]) < count(flags.titles)
}

_is_unchecked(list) if not list.complete

_is_unchecked(list) if count(list.doubtful) > 0

_is_unchecked(list) if {
	not list.has_table
	count(_names_in_doubt(list)) > 0
}

_not_judged(change, path, machines, sentence) := {
	"change": result.ref(change),
	"attribute": path,
	"effect": "restarts",
	"machines": machines,
	"unlisted": true,
	"text": sentence,
}

_upgrade_text := "Every node restarts on the new version. Whether that version takes all the cluster's flags is not known."
