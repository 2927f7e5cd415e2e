# Builds inputs for tests, the built-in rules' and your own.
package cattleguard.lib.fixture

# plan makes an input. `lookups` maps each lookup that succeeded to its objects; with none, the run is offline.
plan(changes, lookups) := run({"test": changes}, lookups)

# run makes the input of a built-in rule for several stacks, from each one's changes by its name.
run(stacks, lookups) := {
	"version": 1,
	"stack": names[0],
	"server": {"mode": _mode(lookups), "version": "v2.11.1", "mismatch": ""},
	"plan": _facts,
	"plans": [_facts | some _ in names],
	"changes": {type: _of_type(placed, type) | some type in {change.type | some change in placed}},
	"selected": [change |
		some change in placed
		change.action != "no-op"
	],
	"live": {name: {"status": "ok", "reason": "", "items": items, "outdated": false, "edition": 0} | some name, items in lookups},
} if {
	names := sort(object.keys(stacks))
	placed := [object.union(change, {"plan": position, "stack": name}) |
		some position, name in names
		some change in stacks[name]
	]
}

_of_type(changes, type) := [change |
	some change in changes
	change.type == type
]

_facts := {
	"errored": false, "terraform_version": "1.15.5", "opentofu": false, "provider_version": "13.1.4",
	"deferred": [], "deferred_reads": [], "other_creations": [], "state": [],
}

# with_facts changes what an input says about its one plan.
with_facts(given, facts) := object.union(given, {"plan": facts, "plans": [object.union(given.plan, facts)]})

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

delete(address, before) := object.union(change, {"reason": "delete_because_no_resource_config", "removed_from": change.block}) if {
	change := _change(address, "delete", before, {})
}

forget(address, before) := _change(address, "forget", before, {})

_change(address, action, before, after) := {
	"address": address, "block": block, "type": regex.find_all_string_submatch_n(`(\w+)\.[^.]+$`, block, 1)[0][1],
	"action": action, "create_first": false, "reason": "", "deposed": "", "moved_from": "", "importing": false,
	"id": object.get(before, "id", ""), "cluster": _cluster(before, after),
	"before": before, "after": after, "config": {},
	"changed": {_dotted(array.slice(path, 0, end)): true |
		some [path, _] in differences
		some end in numbers.range(1, count(path))
	},
	"opaque": {_dotted(path): "unknown" | some [path, "(unknown)"] in differences},
	"drifted": {}, "replace_paths": [], "sources": {}, "depends_on": [], "credential_of": "",
	"plan": 0, "stack": "test", "removed_from": "", "outlines": {"before": {}, "after": {}},
	"content": {"oversized": false, "not_base64": [], "not_json": []},
	"password_length": count(_password(after)), "password_is_name": _password(after) == object.get(after, "username", null),
} if {
	block := regex.replace(address, `\[[^\]]*\]`, "")
	differences := {leaf |
		action in {"update", "replace"}
		some leaf in ((_leaves(before) | _leaves(after)) - (_leaves(before) & _leaves(after)))
	}
}

_password(values) := values.password if {
	is_string(values.password)
} else := ""

_leaves(values) := {[path, leaf] |
	walk(values, [path, leaf])
	type_name(leaf) in {"string", "number", "boolean"}
	not leaf in {"", false, 0}
}

_dotted(path) := concat(".", [step |
	some step in path
	is_string(step)
])

default _cluster(_, _) := ""

_cluster(before, after) := [split(id, ":")[0] |
	some values in [before, after]
	some name in ["cluster_id", "project_id"]
	id := values[name]
	not id in {null, "", "(unknown)"}
][0]

# expect is true if the findings are exactly those wanted, one for one. Each wanted one is a list: its
# severity, then pieces of text that its address, message, evidence or fix must hold.
expect(findings, wanted) if {
	count(findings) == count(wanted)
	matches := [_matching(findings, want) | some want in wanted]
	every group in _groups(matches) {
		_enough_for(matches, group)
	}
} else if {
	print("want", wanted, "got", findings) # regal ignore:print-or-trace-call
	false # regal ignore:constant-condition
}

_enough_for(matches, group) if {
	theirs := {own |
		some position, own in matches
		position in group
	}
	count(union(theirs)) >= count(group)
}

_matching(findings, want) := {finding |
	some finding in findings
	finding.severity == want[0]
	said := concat("\n", _texts(finding))
	not contains(said, "<undefined>")
	every piece in want {
		contains(said, piece)
	}
}

_texts(finding) := [text |
	walk(object.remove(finding, ["loses", "formerly", "cause", "together"]), [_, text])
	is_string(text)
]

# Each want can have a finding of its own exactly if no group of wants matches fewer findings than it
# has members. Only wants that compete for a finding need to be tried in groups.
_groups(matches) := {{position} | some position, _ in matches} | {group |
	contested := [position |
		some position, own in matches
		_shares(matches, position, own)
	]
	some choice in numbers.range(0, bits.lsh(1, count(contested)) - 1)
	group := {position |
		some bit, position in contested
		bits.and(choice, bits.lsh(1, bit)) != 0
	}
}

_shares(matches, position, own) if {
	some other, theirs in matches
	other != position
	count(own & theirs) > 0
}
