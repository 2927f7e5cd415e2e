# Says why the plan destroys an object, and what to type so that it does not.
package cattleguard.lib.cause

import data.cattleguard.lib.changes
import data.cattleguard.lib.text
import data.cattleguard.lib.value

# finding completes a rule's finding about a destroyed object: the cause goes after its message,
# and gives the fix unless the rule has its own.
finding(change, own) := object.union_n([
	{"address": change.address, "loses": change.action},
	object.remove(_explain(change), ["why"]),
	own,
	{"message": $"{own.message} {_explain(change).why}."},
])

_explain(change) := {
	"cause": "deposed",
	"why": $"It is the old object ({change.deposed}) that an interrupted replacement left behind",
	"fix": "Make sure that its successor has taken over, then waive this finding.",
} if {
	change.deposed != ""
} else := _moved(change, _twin(change)) if {
	not change.reason in object.keys(_on_request)
	_twin(change)
} else := _deleted(change) if {
	change.action == "delete"
} else := _requested(change) if {
	_on_request[change.reason]
} else := _unknown(change) if {
	count(_unknown_paths(change)) > 0
} else := _forced(change)

_moved(change, twin) := {
	"cause": "address",
	"why": $"Its address changed to {twin.address}, so Terraform takes it for a new object",
	"fix": $"Tell Terraform that it is the same object:\n\n{text.block("moved", lines)}",
} if {
	change.action == "delete"
	twin.action == "create"
	lines := [$"from = {change.address}", $"to   = {twin.address}"]
} else := {
	"cause": "position",
	"why": $"It shifts to {twin.address}, so Terraform takes it for a new object",
	"fix": "Keep each object at its index, or switch from count to for_each with a moved block for each.",
}

# _twin is the one new object that is this one under another address.
_twin(change) := twin if {
	by_identity := _arrivals[change.type]
	by_cluster := by_identity[_identity(change.type, change.before)]
	groups := [group | some group in object.filter(by_cluster, [change.cluster, ""])]
	[count(group) | some group in groups] == [1]
	twin := max(groups[0])
	twin.address != change.address
}

_arrivals[type][_identity(type, change.after)][_destination(change)] contains summary if {
	some type, of_type in input.changes
	some change in of_type
	change.action in {"create", "replace"}
	summary := {"address": change.address, "action": change.action}
}

_destination(change) := replace(value.text(change.after, "cluster_id"), "(unknown)", "") if {
	change.after.cluster_id
} else := change.cluster

_identity(type, values) := concat("/", [replace(value.text(values, name), "(unknown)", "") |
	some name in object.get(_identifying, type, ["name", "namespace"])
])

_identifying := {
	"rancher2_machine_config_v2": ["generate_name"],
	"rancher2_user": ["username"],
	"rancher2_token": ["description"],
	"rancher2_auth_config_github": [],
	"rancher2_global_role_binding": ["global_role_id", "user_id", "group_principal_id"],
}

_deleted(change) := {
	"cause": "removed",
	"why": object.get(_deletion_reasons, change.reason, "The plan deletes it"),
	"fix": $"Restore it in the configuration. To stop managing it and keep it, use this instead:\n\n{_forget(change)}",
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

# A removed block cannot name one instance.
_forget(change) := text.block("removed", [$"from = {change.block}", "lifecycle { destroy = false }"]) if {
	change.reason == "delete_because_no_resource_config"
} else := $"terraform state rm {text.shell(change.address)}"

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

_unknown_paths(change) := {path | some path in change.replace_paths; changes.hidden(change, path); _is_unknown(change, path)}

_is_unknown(change, path) if object.get(change.opaque, path, "unknown") == "unknown"

_unknown(change) := {
	"cause": $"unknown {text.join(paths)}",
	"attribute": min(paths),
	"why": $"{text.join(paths)} may not change at all, but is unknown until apply{_origin(change, paths)}",
	"fix": concat("\n\n", [
		"Remove the depends_on that defers the value, or apply what it waits for first with -target. Or pin it:",
		text.block("lifecycle", [$"ignore_changes = [{concat(", ", {split(path, ".")[0] | some path in paths})}]"]),
	]),
} if {
	paths := _unknown_paths(change)
}

_origin(change, paths) := $", because {text.join(deferred)} is only read then" if {
	deferred := {read | some path in paths; some source in change.sources[path]; some read in _reads_of(change, source)}
	count(deferred) > 0
} else := $", because it comes from {text.join(sources)}" if {
	sources := {source | some path in paths; some source in change.sources[path]}
	count(sources) > 0
} else := $", probably because {_all_reads} is only read then" if {
	count(input.plan.deferred_reads) > 0
} else := ""

# Where a module is repeated, the read that counts is the one in the change's own instance.
_reads_of(change, block) := _reads[block][_module(change.address)] if {
	_reads[block][_module(change.address)]
} else := {read | some reads in _reads[block]; some read in reads}

_reads[regex.replace(read, `\[[^\]]*\]`, "")][_module(read)] contains read if some read in input.plan.deferred_reads

_module(address) := regex.find_n(`^(module\.[\w-]+(\[[^\]]*\])?\.)*`, address, 1)[0]

_all_reads := text.join(input.plan.deferred_reads)

_forced(change) := {
	"cause": $"changed {text.join(paths)}",
	"attribute": min(paths),
	"why": $"Replacement is forced by {text.join({_edit(change, path) | some path in paths})}",
	"fix": trim_space($"Create the new object beside the old one and move over first, or undo the change.\n\n{undo}"),
	"loses": [change.action, paths],
} if {
	paths := change.replace_paths
	count(paths) > 0
	undo := concat("\n", [$"{path} = {text.hcl(change.before[path])}" | some path in paths; _shown(change.before[path])])
} else := {
	"cause": "replaced",
	"why": "The plan replaces it, and does not say which attribute forces that",
	"fix": `Look for "forces replacement" in the output of terraform plan, and undo that change.`,
}

_edit(change, path) := $"{path} ({json.marshal(change.before[path])} to {json.marshal(change.after[path])})" if {
	_shown(change.before[path])
	_shown(change.after[path])
} else := path

_shown(found) if {
	type_name(found) in {"string", "number", "boolean"}
	not value.opaque(found)
}
