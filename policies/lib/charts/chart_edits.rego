# Holds a change of a cluster's chart values against a table of keys. A table lists rows by chart, and a row has:
#
#   key            the dotted key in the chart's values
#   unset          the chart's default; without it, a key that has no value is ""
#   spellings      other ways to write a value
#   was, becomes   patterns that the old and the new value must match
#   loses, gains   true if only an item or a key that goes, or comes, counts
#   while          patterns that other keys must match on both sides
#   unless         patterns of which one, matched by another key afterwards, makes the edit harmless
#   severity, summary, so, advice   what the finding says
package cattleguard.lib.chart_edits

import data.cattleguard.lib.bundled
import data.cattleguard.lib.chart_values
import data.cattleguard.lib.value

# matching gives the rows that a change sets off. Each also has the key's `path`, the `edit` in words, a `fix` and its `facts`.
# A new cluster's values are compared with the chart's defaults.
matching(change, table) := {object.union(row, _described(change, chart, row, values)) |
	some chart in chart_values.edited(change)
	some [row, values] in _set_off(table[chart], chart_values.of(change, "before", chart), chart_values.of(change, "after", chart))
	_runs_throughout(change, chart)
}

# This takes no change, so OPA works it out once for all clusters that have the same edit.
_set_off(rows, before, after) := {[row, [old, new]] |
	some row in rows
	old := _in_force(before, row)
	new := _in_force(after, row)
	old != new
	_is_harmful(row, old, new)
	_applies(row, before, after)
}

# Other rules report a chart that comes or goes.
_runs_throughout(change, chart) if {
	bundled.may_run(change, "after", chart)
	not _arrives(change, chart)
}

_arrives(change, chart) if {
	change.action == "update"
	not bundled.may_run(change, "before", chart)
}

_in_force(values, row) := object.get(row, "unset", "") if {
	chart_values.at(values, row.key) in {"", [], {}}
} else := object.get(object.get(row, "spellings", {}), [found], found) if {
	found := chart_values.at(values, row.key)
}

_is_harmful(row, old, new) if {
	row.loses
	count(_members(old) - _members(new)) > 0
}

_is_harmful(row, old, new) if {
	row.gains
	count(_members(new) - _members(old)) > 0
}

_is_harmful(row, old, new) if {
	not row.loses
	not row.gains
	_matches(object.get(row, "was", ".*"), old)
	_matches(object.get(row, "becomes", ".*"), new)
}

_members(found) := object.keys(found) if {
	is_object(found)
} else := {item | some item in found}

_applies(row, before, after) if {
	every key, pattern in object.get(row, "while", {}) {
		_matches(pattern, chart_values.at(before, key))
		_matches(pattern, chart_values.at(after, key))
	}
	every key, pattern in object.get(row, "unless", {}) {
		not _matches(pattern, chart_values.at(after, key))
	}
}

_matches(pattern, found) if regex.match($"(?s)^(?:{pattern})$", $"{found}")

_described(change, chart, row, [old, new]) := {
	"path": chart_values.path(change, chart, row.key),
	"edit": $"{row.key} of {chart} {_how(change, row, old, new)}",
	"fix": trim_space($"{_undo(change, row.key, old)} {object.get(row, "advice", "If the change is intended, waive this finding.")}"),
	"facts": [chart, row.key, [found | some found in [old, new]; _can_be_shown(found)]],
}

_how(change, row, old, new) := "is removed" if {
	new == ""
} else := "loses an entry" if {
	row.loses
} else := "gets a new entry" if {
	row.gains
} else := "changes" if {
	not _can_be_shown(new)
} else := $"goes from {old} to {new}" if {
	change.action == "update"
	_can_be_shown(old)
} else := $"is set to {new}"

_undo(change, key, old) := $"Leave {key} out." if {
	change.action != "update"
} else := $"Keep {key} at {old}." if {
	_can_be_shown(old)
} else := $"Keep {key} as it was."

_can_be_shown(found) if {
	is_string(found)
	found != ""
	not value.opaque(found)
}
