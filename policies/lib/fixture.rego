# Builds inputs for tests, the built-in rules' and your own.
package cattleguard.lib.fixture

# plan makes an input. `lookups` maps each lookup that succeeded to its objects; with none, the run is offline.
plan(changes, lookups) := {
	"version": 1,
	"stack": "test",
	"server": {"mode": _mode(lookups), "version": "v2.11.1", "mismatch": ""},
	"plan": {
		"errored": false, "terraform_version": "1.15.5", "provider_version": "13.1.4",
		"deferred": [], "deferred_reads": [], "state": [],
	},
	"changes": {type: [change | some change in changes; change.type == type] | some type in {c.type | some c in changes}},
	"live": {name: {"status": "ok", "reason": "", "items": items} | some name, items in lookups},
}

_mode(lookups) := "server" if {
	count(lookups) > 0
} else := "offline"

# The builders take an address such as rancher2_cluster.prod.
create(address, after) := _change(address, "create", {}, after)

keep(address, values) := _change(address, "no-op", values, values)

# update and replace take only the attributes that differ.
update(address, before, edits) := _change(address, "update", before, object.union(before, edits))

replacement(address, before, edits) := object.union(
	_change(address, "replace", before, object.union(before, edits)),
	{"replace_paths": sort(object.keys(edits)), "reason": "replace_because_cannot_update"},
)

delete(address, before) := object.union(_change(address, "delete", before, {}), {"reason": "delete_because_no_resource_config"})

forget(address, before) := _change(address, "forget", before, {})

_change(address, action, before, after) := {
	"address": address, "block": block, "type": regex.find_all_string_submatch_n(`(\w+)\.[^.]+$`, block, 1)[0][1],
	"action": action, "create_first": false, "reason": "", "deposed": "", "moved_from": "", "importing": false,
	"id": object.get(before, "id", ""), "cluster": _cluster(before, after),
	"before": before, "after": after, "config": {},
	"changed": {_dotted(array.slice(path, 0, end)): true | some [path, _] in differences; some end in numbers.range(1, count(path))},
	"opaque": {_dotted(path): "unknown" | some [path, "(unknown)"] in differences},
	"drifted": {}, "replace_paths": [], "sources": {}, "depends_on": [], "credential_of": "",
} if {
	block := regex.replace(address, `\[[^\]]*\]`, "")
	differences := {leaf |
		action in {"update", "replace"}
		some leaf in ((_leaves(before) | _leaves(after)) - (_leaves(before) & _leaves(after)))
	}
}

_leaves(values) := {[path, leaf] |
	walk(values, [path, leaf])
	type_name(leaf) in {"string", "number", "boolean"}
	not leaf in {"", false, 0}
}

_dotted(path) := concat(".", [step | some step in path; is_string(step)])

default _cluster(_, _) := ""

_cluster(before, after) := [split(id, ":")[0] |
	some values in [before, after]
	some name in ["cluster_id", "project_id"]
	id := values[name]
	not id in {null, "", "(unknown)"}
][0]

# expect is true if the findings are exactly those wanted. Each wanted one is a list: its severity,
# then pieces of text that its address, message, evidence or fix must hold.
expect(findings, wanted) if {
	count(findings) == count(wanted)
	every want in wanted {
		some finding in findings
		finding.severity == want[0]
		said := concat("\n", [text | walk(finding, [_, text]); is_string(text)])
		not contains(said, "<undefined>")
		every piece in want {
			contains(said, piece)
		}
	}
} else if {
	print("want", wanted, "got", findings) # regal ignore:print-or-trace-call
	false # regal ignore:constant-condition
}
