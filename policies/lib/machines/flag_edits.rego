# Compares the flags that each group of machines has before and after a change.
package cattleguard.lib.flag_edits

import data.cattleguard.lib.flags

# pairs gives each flag list that differs, `before` and `after`. A new cluster starts from its distribution's own flags.
pairs(change) := _differing(flags.lists(change, "before"), flags.lists(change, "after")) if {
	change.action == "update"
} else := {{"before": _without_given(after), "after": after} |
	some after in flags.lists(change, "after")
	count(after.given) > 0
	after.runs
}

# This takes the lists and not the change, so that OPA works it out once for all clusters with the same edit.
_differing(old, new) := {{"before": before, "after": after} |
	some list in array.concat(old, new)
	before := _on_same_machines(old, list)
	after := _on_same_machines(new, list)
	before != after
	after.runs
}

# Machines that no selector picks have the list for every machine.
_on_same_machines(lists, wanted) := array.reverse([list |
	some machines in [[], wanted.machines]
	some list in lists
	list.component == wanted.component
	list.machines == machines
])[0]

_without_given(list) := object.union(
	object.remove(list, ["given", "effective"]),
	{"given": {}, "effective": object.remove(list.effective, object.keys(list.given))},
)

# edited names the flags that are written differently. One that may be in an unreadable item does not count as gone.
edited(pair) := {name |
	some name in (object.keys(pair.before.given) | object.keys(pair.after.given))
	_written(pair.before, name) != _written(pair.after, name)
}

_written(list, name) := [list.given[name], object.get(list.effective, name, [])] if {
	list.given[name]
} else := [] if {
	list.complete
}

# attribute is the place of a flag's edit. For a flag that a selector hides, that is the selector.
attribute(change, pair, name) := $"{pair.before.path}.{name}" if {
	not pair.after.given[name]
	change.changed[pair.before.path]
} else := $"{pair.after.path}.{name}"

# is_hidden is true if a flag is lost only because a selector's list takes the place of the global one.
is_hidden(change, pair, name) if {
	not pair.after.given[name]
	pair.before.path != pair.after.path
	not change.changed[pair.before.path]
}

# items are the comma-separated parts of a flag's values.
items(values) := [item |
	some written in values
	some part in split(written, ",")
	item := trim(part, " []")
	item != ""
]
