# Holds edited flags against a table of checks, and words the findings.
#
# A check names components (`of`) and their `flags`, and has a `severity`, a `summary` and the `harm` that follows.
# It may have a `fix`, and the CIS `control`. An edit fails it if all of the conditions that it has are true:
#
#   becomes  a pattern that the new value matches, and the old one does not. No value is "".
#   was      a pattern that the old value matches, and the new one does not
#   gains    a pattern for an item that joins a list, unless it matches `except`
#   loses    a pattern for an item that leaves a list
#   below    a number or duration that the value falls below; zero means no limit, and never counts
#   above    a number or duration that the value rises above
#   falls    true: the value gets lower; zero means no limit, and never counts
#   replaced true: there was a value, and it changes or goes
#   beside   a flag that was there before
#   running  true: the cluster exists already
#
# With no condition on it, the value only has to differ. `unset` is the value where the component is given none.
package cattleguard.lib.flag_checks

import data.cattleguard.lib.changes
import data.cattleguard.lib.cis
import data.cattleguard.lib.flag_edits
import data.cattleguard.lib.flags
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value

# failures has a member for each check and list, with the `edits` that fail it by their flag's name.
failures(change, checks) := {{"check": check, "pair": pair, "edits": edits} |
	some pair in flag_edits.pairs(change)
	edited := flag_edits.edited(pair)
	some check in _checks_of(checks, pair.after.component, edited)
	edits := {name: _failing_edit(change, pair, check, name) | some name in (edited & check.flags)}
	count(edits) > 0
}

_checks_of(checks, component, names) := [check |
	some check in checks
	component in check.of
	count(names & check.flags) > 0
]

_failing_edit(change, pair, check, name) := _describe(check, name, old, new, name in object.keys(pair.after.given)) if {
	_applies(change, pair, check)
	old := _values(pair.before, check, name)
	new := _values(pair.after, check, name)
	old != new
	not _has_opaque(array.concat(old, new))
	every condition, wanted in object.filter(check, ["becomes", "was", "gains", "loses", "below", "above", "falls", "replaced"]) {
		_holds(condition, wanted, {"check": check, "old": old, "new": new})
	}
}

_applies(change, pair, check) if {
	object.get(check, "running", false) in {false, change.action == "update"}
	every name in object.filter(check, ["beside"]) {
		pair.before.given[name]
	}
}

_has_opaque(values) if {
	some written in values
	value.opaque(written)
}

_values(list, check, name) := [_plain(written) | some written in list.effective[name]] if {
	list.effective[name]
} else := [object.get(check, "unset", "")]

# Go reads a boolean in any of these forms.
_plain(written) := "true" if {
	written in {"t", "T", "True", "TRUE"}
} else := "false" if {
	written in {"f", "F", "False", "FALSE"}
} else := written

_last(values) := values[count(values) - 1]

_matches(pattern, written) if regex.match($"^(?s:{pattern})$", written)

_holds("becomes", wanted, edit) if {
	_matches(wanted, _last(edit.new))
	not _matches(wanted, _last(edit.old))
}

_holds("was", wanted, edit) if {
	_matches(wanted, _last(edit.old))
	not _matches(wanted, _last(edit.new))
}

_holds("gains", wanted, edit) if count(_only_in(edit.new, edit.old, wanted, edit.check)) > 0

_holds("loses", wanted, edit) if count(_only_in(edit.old, edit.new, wanted, edit.check)) > 0

_holds("below", wanted, edit) if {
	_amount(_last(edit.new)) > 0
	_amount(_last(edit.new)) < _amount(wanted)
	not _is_at_most(edit.old, edit.new)
}

_holds("above", wanted, edit) if {
	_amount(_last(edit.new)) > _amount(wanted)
	not _is_at_most(edit.new, edit.old)
}

_holds("falls", true, edit) if {
	_amount(_last(edit.new)) > 0
	_amount(_last(edit.new)) < _amount(_last(edit.old))
}

_holds("replaced", true, edit) if _last(edit.old) != ""

_is_at_most(low, high) if {
	_amount(_last(low)) > 0
	_amount(_last(low)) <= _amount(_last(high))
}

# _amount is a number, or a duration in nanoseconds.
_amount(written) := to_number(written) if {
	regex.match(`^(0|[1-9]\d{0,17})(\.\d+)?$`, written)
} else := time.parse_duration_ns(written) if {
	regex.match(`^(\d{1,6}(\.\d+)?h)?(\d{1,7}(\.\d+)?m)?(\d{1,9}(\.\d+)?s)?(\d{1,9}ms)?$`, written)
	written != ""
}

_only_in(these, those, pattern, check) := {item |
	some item in flag_edits.items(these)
	not item in flag_edits.items(those)
	_matches(pattern, item)
	not _matches(object.get(check, "except", ""), item)
}

# An edit has its `words`, and the `facts` for a fingerprint.
_describe(check, name, old, new, _) := {"words": $"{name} gains {text.join(gained)}", "facts": gained} if {
	gained := {_printable(item) | some item in _only_in(new, old, check.gains, check)}
	count(gained) > 0
} else := {"words": $"{name} loses {text.join(lost)}", "facts": lost} if {
	lost := {_printable(item) | some item in _only_in(old, new, check.loses, check)}
	count(lost) > 0
}

_describe(check, name, _, new, is_given) := _new_value(name, _printable(_last(new)), is_given) if {
	not check.gains
	not check.loses
}

_new_value(name, _, false) := {"words": $"{name} is removed", "facts": null}

_new_value(name, "", true) := {"words": $"{name} is emptied", "facts": ""}

_new_value(name, written, true) := {"words": $"{name} is set to {written}", "facts": written} if written != ""

# An address can hold a password.
_printable(written) := regex.replace(written, `//[^/@]*@`, "//")

# findings has one for each flag of a failure, so that each flag is judged. The report joins them.
findings(change, effect, failure) := {result.finding(failure.check.severity, effect, change, {
	"attribute": flag_edits.attribute(change, failure.pair, name),
	"summary": summary,
	"message": $"In cluster {changes.name(change)}, {consequence}",
	"together": concat("", ["In {clusters}, ", consequence]),
	"evidence": array.concat(_control(failure.check), _selector(change, failure, name)),
	"fix": _fix(change, failure, name),
	"size": result.whole_cluster,
	"loses": [failure.pair.after.component, failure.pair.after.machines, name, edit.facts],
}) |
	component := flags.titles[failure.pair.after.component]
	summary := replace(failure.check.summary, "COMPONENT", component)
	edits := text.join({edit.words | some edit in failure.edits})
	consequence := $"{component}'s flag {edits}: {failure.check.harm}."
	some name, edit in failure.edits
}

_control(check) := [cis.citation(control) | control := check.control]

_selector(change, failure, name) := ["A selector's list replaces the global list whole, on the machines that it picks."] if {
	flag_edits.is_hidden(change, failure.pair, name)
} else := ["Only the machines that the selector picks get this."] if {
	failure.pair.after.machines != []
} else := []

_fix(change, failure, name) := "Repeat the global flags in the selector's list." if {
	flag_edits.is_hidden(change, failure.pair, name)
} else := failure.check.fix if {
	failure.check.fix
} else := $"Put {name} back as it was in {failure.pair.after.component}-arg." if {
	failure.pair.before.given[name]
} else := $"Take {name} out of {failure.pair.after.component}-arg."
