# What a change does to each machine setting, as the nodes get it. A line that only moves is no edit, nor is one that Rancher drops.
package cattleguard.lib.key_edits

import data.cattleguard.lib.index
import data.cattleguard.lib.options
import data.cattleguard.lib.release
import data.cattleguard.lib.settings
import data.cattleguard.lib.value

# of gives an edit for each key and group of machines. It has the `old` and `new` value, null for none, and the group's whole config
# `before` and `after`. A new value that is not known is no edit: the account lists it as not judged.
of(change) := {edit |
	touched := _passed_keys(change)
	count(touched) > 0
	some group in groups(change)
	before := config(change, "before", group)
	after := config(change, "after", group)
	some key, paths in touched
	edit := {
		"key": key, "path": min(paths), "old": object.get(before, key, null), "new": object.get(after, key, null),
		"before": before, "after": after, "group": group, "distribution": settings.distribution(change.after),
		"caveat": release.caveat(release.version(change, "after"), key),
	}
	edit.old != edit.new
	_can_be_told(key, edit.new)
}

_can_be_told(_, setting) if not value.opaque(setting)

# This one is always a secret, and digests show whether it changes.
_can_be_told("datastore-endpoint", setting) if setting != "(unknown)"

_passed_keys(change) := index.group({[key, path] |
	not _moves_to_other_distribution(change)
	some [key, path] in settings.touched_keys(change)
	not endswith(key, "-arg")
	key in options.of[settings.distribution(change.after)]
	not release.drops(release.version(change, "after"), key)
})

_moves_to_other_distribution(change) if {
	change.action == "update"
	settings.changes_distribution(change)
}

# groups are the servers, under each reading of the selectors; the machines that no selector picks, as []; and those of each selector.
groups(change) := {"sure", "possible", []} | {selector.machines |
	some side in ["before", "after"]
	some selector in settings.selectors(change, side)
	not settings.selects_all(selector)
}

# config is what a group of machines gets. It is undefined if a document cannot be read.
config(change, "before", _) := {} if change.action != "update"

config(change, side, group) := _usable(_written(change, side, group)) if {
	_exists(change, side)
	not null in settings.documents(change, side)
}

_exists(_, "after")

_exists(change, "before") if change.action == "update"

_written(change, side, group) := settings.on_servers(change, side, group) if {
	group in settings.readings
} else := index.unique_last([[key, setting] |
	some document in array.concat([settings.global(change, side)], _selected(change, side, group))
	some key, setting in document
	not _is_for_servers(change, key)
])

_selected(change, side, group) := [selector.config |
	some selector in settings.selectors(change, side)
	_picks(selector, group)
]

_picks(selector, _) if settings.selects_all(selector)

_picks(selector, group) if selector.machines == group

_is_for_servers(change, key) if not key in options.for_all_nodes[settings.distribution(change.after)]

# Rancher drops numbers, maps and empty values.
_usable(written) := {key: setting |
	some key, setting in written
	type_name(setting) in {"string", "boolean", "array"}
	not setting in {"", []}
}

# is_on reads a switch as Rancher and the distributions do.
is_on(setting) if lower($"{setting}") in {"true", "t", "yes", "y"}

switches_on(edit) if {
	is_on(edit.new)
	not is_on(edit.old)
}

switches_off(edit) if {
	is_on(edit.old)
	not is_on(edit.new)
}

# items gives a list's members that can be read. Where commas part them too, use words.
items(setting) := {item |
	some item in settings.as_list(setting)
	is_string(item)
	not value.opaque(item)
}

words(setting) := {word | some word in settings.words(sort(items(setting)))}

added(edit) := words(edit.new) - words(edit.old)

removed(edit) := words(edit.old) - words(edit.new)

# network_charts are the bundled charts of the network plugins that an RKE2 cluster has after an edit.
network_charts(edit) := {chart |
	edit.distribution == "rke2"
	some plugin in settings.words(object.get(edit.after, "cni", settings.defaults.rke2.cni))
	some chart in [$"rke2-{plugin}", $"rke2-{plugin}-crd"]
}

# is_whole is true if all of a value can be read.
is_whole(setting) if {
	every item in settings.as_list(setting) {
		not value.opaque(item)
	}
}
