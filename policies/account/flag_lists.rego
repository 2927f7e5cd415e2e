# What becomes of a component's flags, where a row cannot tell from one flag's two values.
package cattleguard.account.flag_lists

import data.cattleguard.account.feature_gates
import data.cattleguard.account.restarts
import data.cattleguard.lib.changes
import data.cattleguard.lib.flag_edits
import data.cattleguard.lib.flags
import data.cattleguard.lib.result
import data.cattleguard.lib.rke2
import data.cattleguard.lib.settings

overrides contains object.union({"change": result.ref(change), "attribute": path}, _row(list, verdict)) if {
	some change in changes.written("rancher2_cluster_v2")
	lists := _edited_lists(change)
	count(lists) > 0
	all_pairs := flag_edits.pairs(change)
	some list in lists
	pairs := {pair | some pair in all_pairs; pair.after.component == list.component}
	some [path, verdict] in _verdicts(change, list, pairs)
}

_edited_lists(change) := {list |
	settings.are_edited(change)
	some side in ["before", "after"]
	some list in flags.lists(change, side)
	change.changed[list.path]
} if {
	change.action == "update"
} else := {list |
	some list in flags.lists(change, "after")
	count(list.given) > 0
}

_verdicts(change, list, pairs) := {[list.path, "hides"]} if {
	change.action == "update"
	list.path != $"rke_config.machine_global_config.{list.component}-arg"
	some pair in pairs
	_hides_a_flag(change, pair)
} else := {[list.path, "judged"]} if {
	_is_only_rearranged(change, list, pairs)
} else := {[flags.attribute(list, name), _verdict(change, list, pairs, name)] | some name, _ in list.given}

_hides_a_flag(change, pair) if {
	some name in flag_edits.edited(pair)
	flag_edits.is_hidden(change, pair, name)
}

_is_only_rearranged(change, list, pairs) if {
	change.action == "update"
	not settings.same(change, $"{list.component}-arg")
	_is_readable(change, list)
	every pair in pairs {
		count(flag_edits.edited(pair)) == 0
	}
}

_is_readable(change, list) if {
	every side in ["before", "after"] {
		own := [other | some other in flags.lists(change, side); other.component == list.component]
		count(own) > 0
		every other in own {
			other.complete
			other.runs
		}
	}
}

# The verdict is undefined where the flag's row can speak for itself.
_verdict(change, list, pairs, name) := "judged" if {
	_keeps_its_value(change, list, pairs, name)
} else := "judged" if {
	_is_left_to_admission_rule(change, pairs, name)
} else := "unjudged" if {
	some pair in pairs
	_misleads_its_row(pair, name)
} else := _gates_verdict(pairs) if {
	name == "feature-gates"
}

# The flag has only moved, or spells out what the distribution sets.
_keeps_its_value(change, list, pairs, name) if {
	change.action == "update"
	list.effective[name]
	_is_readable(change, list)
	not settings.same(change, $"{list.component}-arg")
	every pair in pairs {
		object.get(pair.before.effective, name, []) == object.get(pair.after.effective, name, [])
	}
}

# admission-weakened finds these values, though its finding names the whole document.
_is_left_to_admission_rule(change, pairs, name) if {
	change.action == "update"
	[pair] := [only | some only in pairs]
	pair.after.component == "kube-apiserver"
	pair.after.machines == []
	written := {item | some item in flag_edits.items(pair.after.given[name])}
	count(written) > 0
	written - _admission_values[name] == set()
}

_admission_values := {"anonymous-auth": {"true"}, "authorization-mode": {"AlwaysAllow"}, "disable-admission-plugins": rke2.default_plugins}

# A row takes an empty value for a flag that goes.
_misleads_its_row(pair, name) if "" in pair.after.given[name]

# A row takes a selector's first limit for a rise from the default, even where the global one was higher.
_misleads_its_row(pair, "max-pods") if {
	pair.before.path != pair.after.path
	limits := [to_number(limit) |
		some list in [pair.before, pair.after]
		limit := flags.last(list, "max-pods")
		regex.match(`^[1-9]\d{0,8}$`, limit)
	]
	limits[1] < limits[0]
}

# A finding on one gate must not speak for another that nobody has classed.
_gates_verdict(pairs) := "judged" if {
	count(pairs) > 0
	every pair in pairs {
		count(feature_gates.unclassed(pair)) == 0
	}
} else := "unjudged" if {
	every pair in pairs {
		count(feature_gates.unclassed(pair)) < 2
	}
} else := "unread"

_row(list, verdict) := {
	"effect": "restarts",
	"machines": machines,
	"unlisted": verdict in {"unjudged", "hides"},
	"content": verdict == "unread",
	"text": _text(machines, verdict),
} if {
	machines := restarts.machines_of(list)
}

_text(machines, verdict) := $"{restarts.texts[machines]} {_hidden_text}" if {
	verdict == "hides"
} else := restarts.texts[machines]

_hidden_text := "A selector's list replaces the global one, so its machines lose the flags that it does not repeat."
