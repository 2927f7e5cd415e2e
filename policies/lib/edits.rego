# Reads both sides of a change at a dotted path that leads through single blocks, such as rke_config.etcd.snapshot_retention.
package cattleguard.lib.edits

# old is null for a new object, and where there is no value.
old(change, path) := _at(change.before, path)

new(change, path) := "(unknown)" if {
	some block, why in change.opaque
	why == "unknown"
	startswith(path, $"{block}.")
} else := _at(change.after, path)

# old_items and new_items read a list, or repeated blocks. One that is absent or unknown is [].
old_items(change, path) := _as_list(old(change, path))

new_items(change, path) := _as_list(new(change, path))

# is_switched_on is also true for a new object that starts with the switch on.
is_switched_on(change, path) if {
	new(change, path) == true
	old(change, path) != true
}

is_switched_off(change, path) if {
	old(change, path) == true
	new(change, path) in {false, null}
}

is_emptied(change, path) if {
	not old(change, path) in {"", null}
	new(change, path) in {"", null}
}

_at(values, path) := object.get(values, _steps(path), null) if {
	is_object(values)
} else := null

_steps(path) := [step |
	some position, name in split(path, ".")
	some step in _steps_to(position, name)
]

_steps_to(0, name) := [name]

_steps_to(position, name) := [0, name] if position > 0

_as_list(found) := found if {
	is_array(found)
} else := []
