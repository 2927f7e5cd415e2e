# Says why the plan destroys an object, and what to type so that it does not.
package cattleguard.lib.cause

import data.cattleguard.lib.addresses
import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.renames
import data.cattleguard.lib.run
import data.cattleguard.lib.shifts
import data.cattleguard.lib.state_fixes
import data.cattleguard.lib.successors
import data.cattleguard.lib.text
import data.cattleguard.lib.value

# explained completes the details of a finding about a destroyed object: the cause goes after its
# message, and gives the fix. A rule's own fix comes first, unless the object only seems to go.
explained(change, own) := object.union_n([
	{"loses": change.action},
	object.remove(explanation, ["why"]),
	_yielding(own, explanation.cause),
	{"message": $"{own.message} {explanation.why}."},
]) if {
	explanation := _explain(change)
}

_yielding(own, cause) := object.remove(own, ["fix"]) if {
	cause in {"address", "position"}
} else := object.union(object.remove(own, ["fix"]), {"evidence": evidence}) if {
	startswith(cause, "key ")
	otherwise := split(own.fix, "\n\n")[0]
	evidence := array.concat(object.get(own, "evidence", []), [$"If the key was not renamed: {otherwise}"])
} else := own

# of_loss is explained, for a rule that only lists what goes. Taking an object out of the configuration
# is seldom an accident, so the report then offers the waiver before the fix.
of_loss(change, own) := object.union(details, {"deliberate": deliberate}) if {
	details := explained(change, own)
	deliberate := _is_simply_removed(change, details)
}

default _is_simply_removed(_, _) := false

_is_simply_removed(change, details) if {
	details.cause == "removed"
	not change.reason in {"delete_because_wrong_repetition", "delete_because_no_move_target"}
}

_explain(change) := {
	"cause": "deposed",
	"why": $"It is the old object ({change.deposed}) that an interrupted replacement left behind",
	"fix": "Make sure that its successor has taken over, then waive this finding.",
} if {
	change.deposed != ""
} else := _requested(change) if {
	_on_request[change.reason]
} else := _shifted(change, shifts.of(change)) if {
	not _is_merely_unknown(change)
} else := _renamed(renames.of(change)) if {
	count(renames.of(change).keep) > 0
} else := _renamed(renames.of(change)) if {
	not successors.of(change)
} else := _as_planned(change)

_as_planned(change) := _moved(change, successors.of(change)) if {
	successors.of(change)
} else := _deleted(change) if {
	change.action == "delete"
} else := _unknown(change) if {
	count(_unknown_paths(change)) > 0
} else := _forced(change)

_moved(change, successor) := {
	"cause": "address",
	"why": $"Its address changed to {successor.address}, so Terraform takes it for a new object",
	"fix": $"Tell Terraform what moved, with all of this:\n\n{state_fixes.moves(change)}",
} if {
	change.action == "delete"
	successor.action == "create"
} else := {
	"cause": "position",
	"why": $"It shifts to {successor.address}, so Terraform takes it for a new object",
	"fix": "Keep each object at its address. Where count is over a list, switch to for_each, with a moved block for each object.",
}

_is_merely_unknown(change) if {
	count(change.replace_paths) > 0
	count(_unknown_paths(change)) == count(change.replace_paths)
}

# A waiver goes by the same facts, whether or not the shift is seen.
_shifted(change, shift) := object.union(object.filter(_as_planned(change), ["attribute", "loses"]), {
	"cause": "position",
	"why": $"The list behind count has shifted: {_shift_in_words(change, shift)}",
	"fix": _shift_fix(shift.moves),
})

_shift_in_words(change, shift) := $"this object shifts to {shift.to}, but Terraform goes by the index and destroys it here" if {
	shift.to != ""
} else := "this object has left the list" if {
	change.action == "delete"
} else := $"this object has left the list, and another takes its index. Replacement is forced by {text.join(edits)}" if {
	edits := {_edit(change, path) | some path in change.replace_paths}
	count(edits) > 0
} else := "this object has left the list, and another takes its index"

# A moved block from one index to another does not work, since Terraform moves nothing onto an index that is taken.
_shift_fix("") := concat(" ", [
	"Switch from count to for_each, with a moved block from each old index to its new key.",
	"Only what has left the list is then deleted.",
])

_shift_fix(moves) := concat("\n\n", [
	"Switch from count to for_each, keyed by name, and add these blocks. Only what has left the list is then deleted:",
	moves,
]) if {
	moves != ""
}

_renamed(rename) := {
	"cause": $"key {rename.old} to {rename.new}",
	"why": $`In the keys of for_each, "{rename.old}" goes and "{rename.new}" comes`,
	"fix": concat("\n\n", [concat(" ", array.flatten([question, _keep_advice(rename.keep)])), rename.moves]),
} if {
	question := $`Was "{rename.old}" renamed to "{rename.new}"? Then add the moved blocks below.`
}

_keep_advice(keep) := array.concat(
	[$"Keep {text.join(names)}: a new value needs a new object." | names := keep.replaces],
	[$"A name in Rancher changes too, unless you keep {text.join(names)}." | names := keep.renames],
)

_deleted(change) := {
	"cause": "removed",
	"why": object.get(_deletion_reasons, change.reason, "The plan deletes it"),
	"fix": concat("\n\n", [
		"Restore it in the configuration. To stop managing it and keep it, with what belongs to it, use this instead:",
		state_fixes.forgets(change),
	]),
}

_deletion_reasons := {
	"delete_because_no_resource_config": "Its block is gone from the configuration",
	"delete_because_no_module": "Its module, or this instance of it, is gone from the configuration",
	"delete_because_each_key": "Its key is gone from for_each",
	"delete_because_count_index": "Its index is past the end of count",
	"delete_because_wrong_repetition": "Its block gained or lost count or for_each",
	"delete_because_no_move_target": "A moved block sends it to an address that does not exist",
	"delete_because_enabled_false": "Its block has enabled = false",
}

_on_request := {
	"replace_because_tainted": "It is tainted, usually by an apply that failed or timed out",
	"replace_by_request": "The plan was made with -replace",
	"replace_by_triggers": "Its replace_triggered_by fired",
}

_requested(change) := {"cause": change.reason, "why": _on_request[change.reason], "fix": fixes[change.reason]} if {
	fixes := {
		"replace_because_tainted": $"If it is healthy, clear the mark:\n\nterraform untaint {text.shell(change.address)}",
		"replace_by_request": "Plan again without -replace.",
		"replace_by_triggers": "Remove replace_triggered_by from its lifecycle block, or undo the change that it watches.",
	}
}

_unknown_paths(change) := {path |
	some path in change.replace_paths
	changes.hidden(change, path)
	object.get(change.opaque, path, "unknown") == "unknown"
}

_unknown(change) := {
	"cause": $"unknown {text.join(paths)}",
	"attribute": min(paths),
	"why": $"{text.join(paths)} may not change at all, but is unknown until apply{_origin(change, paths)}",
	"fix": concat("\n\n", [
		"Remove the depends_on that defers the value, or apply what it waits for first with -target. Or pin it:",
		text.block("lifecycle", [$"ignore_changes = [{concat(", ", attributes)}]"]),
	]),
} if {
	paths := _unknown_paths(change)
	attributes := {split(path, ".")[0] | some path in paths}
}

_origin(change, paths) := $", because {text.join(deferred)} is only read then" if {
	deferred := {read |
		some source in _sources(change, paths)
		some read in _reads_of(change, source)
	}
	count(deferred) > 0
} else := $", because it comes from {text.join(_sources(change, paths))}" if {
	count(_sources(change, paths)) > 0
} else := $", probably because {text.join(run.plan_of(change).deferred_reads)} is only read then" if {
	count(run.plan_of(change).deferred_reads) > 0
} else := ""

_sources(change, paths) := {source |
	some path in paths
	some source in change.sources[path]
}

# Where a module is repeated, the read that counts is the one in the change's own instance.
_reads_of(change, block) := _reads_by_module[[change.plan, block, addresses.module(change.address)]] if {
	_reads_by_module[[change.plan, block, addresses.module(change.address)]]
} else := _reads_by_block[[change.plan, block]]

_reads_by_module := index.group({[[plan, addresses.block(read), addresses.module(read)], read] |
	some plan, facts in input.plans
	some read in facts.deferred_reads
})

_reads_by_block := index.group({[[plan, addresses.block(read)], read] |
	some plan, facts in input.plans
	some read in facts.deferred_reads
})

_forced(change) := {
	"cause": $"changed {text.join(paths)}",
	"attribute": min(paths),
	"why": $"Replacement is forced by {text.join({_edit(change, path) | some path in paths})}",
	"fix": trim_space($"Create the new object beside the old one and move over first, or undo the change.\n\n{undo}"),
	"loses": [change.action, paths],
} if {
	paths := change.replace_paths
	count(paths) > 0
	undo := concat("\n", [$"{path} = {text.hcl(change.before[path])}" |
		some path in paths
		_shown(change.before[path])
	])
} else := {
	"cause": "replaced",
	"why": "The plan replaces it, and does not say which attribute forces that",
	"fix": `Look for "forces replacement" in the output of terraform plan, and undo that change.`,
}

_edit(change, path) := $"{path} ({text.quote(change.before[path])} to {text.quote(change.after[path])})" if {
	_shown(change.before[path])
	_shown(change.after[path])
} else := path

_shown(found) if {
	type_name(found) in {"string", "number", "boolean"}
	not value.opaque(found)
}
