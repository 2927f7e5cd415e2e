# Finds a for_each key that may have been renamed, and all that goes with that key.
#
# A collection is a repeated block or module. A swap is a collection that loses one key and gains one. A rename is
# [plan, old key, new key]; it covers its swaps, and keys that are made from the old one, as "shop-db" is from "shop".
package cattleguard.lib.renames

import data.cattleguard.lib.addresses
import data.cattleguard.lib.index
import data.cattleguard.lib.result
import data.cattleguard.lib.run
import data.cattleguard.lib.state_fixes
import data.cattleguard.lib.successors
import data.cattleguard.lib.text
import data.cattleguard.lib.value

# of gives the `old` and `new` key of the rename that a deleted object belongs to, its `moves` as HCL, and the names to `keep`.
of(change) := _renames[_rename_by_change[result.ref(change)]]

_renames := {rename: {"old": rename[1], "new": rename[2], "moves": _moves(pairs), "keep": _names_to_keep(pairs)} |
	some rename, pairs in index.group({[pair.rename, pair] | some pair in _pairs})
	_saves_something(pairs)
}

_rename_by_change := {result.ref(pair.old): pair.rename | some pair in _pairs}

# A moved block saves no binding whose subject changes, and two users with different names are two people.
_saves_something(pairs) if {
	some pair in pairs
	not regex.match(`^rancher2_(user|.*_binding|.*token)$`, pair.old.type)
}

_instances := [{"collection": [change.plan, step.before], "key": addresses.word(step.key), "step": step, "change": change} |
	_some_key_goes
	some change in run.all_changes
	change.deposed == ""
	some step in addresses.keys(change.address)
	addresses.is_named(step.key)
]

_some_key_goes if {
	some change in run.all_changes
	change.reason in {"delete_because_each_key", "delete_because_no_module"}
}

_actions := index.group({[[instance.collection, instance.key], instance.change.action] | some instance in _instances})

_going := index.group(_places_that_only("delete"))

_coming := index.group(_places_that_only("create"))

_places_that_only(action) := {place |
	some place, actions in _actions
	actions == {action}
}

_swaps := {collection: [max(going), max(_coming[collection])] |
	some collection, going in _going
	count(going) == 1
	count(_coming[collection]) == 1
}

# _new_keys has what each old key may have become, by plan and old key.
_new_keys := index.group({[[collection[0], old], new] |
	some collection, [old, new] in _swaps
	not _are_told_apart(collection, old, new)
})

# Another collection of the same module has both keys, or the two that they are made from, and does not swap them.
_are_told_apart(collection, old, new) if {
	some old_part in _parts(old)
	some sibling in _collections_with[[_module(collection), old_part]]
	some new_part in _parts(new)
	replace(old, old_part, new_part) == new
	_actions[[sibling, new_part]]
	not _swaps[sibling] == [old_part, new_part]
}

_collections_with := index.group({[[_module(collection), key], collection] | some [collection, key] in object.keys(_actions)})

_module(collection) := [collection[0], addresses.module(collection[1])]

# _parts are the runs of whole words in a key, and the key itself.
_parts(key) := {key} | {concat("", array.slice(tokens, first, last + 1)) |
	tokens := regex.find_n(`[[:alnum:]]+|[^[:alnum:]]+`, key, 24)
	words := [position |
		some position, token in tokens
		regex.match(`^[[:alnum:]]`, token)
	]
	some first in words
	some last in words
	first <= last
}

# Of several renames that explain a deletion, the one with the shortest key is the cause of the others.
_pairs := {min(ranked)[1] | some ranked in index.group(_candidates)}

_candidates contains [result.ref(instance.change), [count(old), pair]] if {
	some instance in _instances
	instance.key in _going[instance.collection]
	some old in _parts(instance.key)
	some new in _new_keys[[instance.change.plan, old]]
	replace(instance.key, old, new) in _coming[instance.collection]
	arrival := _arrival(instance, old, new)
	not _plainly_differ(instance.change, arrival)
	pair := {"rename": [arrival.plan, old, new], "old": _essentials(instance.change, "before"), "new": _essentials(arrival, "after")}
}

# The keys further in may be made from the renamed one too.
_arrival(instance, old, new) := _created[[instance.change.plan, concat("", [renamed, instance.step.after])]] if {
	renamed := _renamed_start(instance, old, new)
} else := _created[[instance.change.plan, concat("", [_renamed_start(instance, old, new), inner])]] if {
	inner := concat("", [_renamed(piece, old, new) | some piece in addresses.pieces(instance.step.after)])
}

_renamed_start(instance, old, new) := concat("", [instance.step.before, _renamed(instance.step.key, old, new)])

_renamed(piece, old, new) := replace(piece, old, new) if {
	addresses.is_named(piece)
} else := piece

_created := {[change.plan, change.address]: change |
	some change in run.all_changes
	change.action == "create"
}

_plainly_differ(old, new) if {
	not old.type in {"rancher2_cluster", "rancher2_cluster_v2"}
	count({old.cluster, new.cluster} - {""}) == 2
}

_plainly_differ(old, new) if {
	some attribute in ["chart_name", "type", "k8s_provisioner", "context"]
	_differ(value.text(old.before, attribute), value.text(new.after, attribute))
}

_plainly_differ(old, new) if successors.of(old).address != new.address

_differ(old, new) if {
	old != new
	every side in [old, new] {
		side != ""
		not value.opaque(side)
	}
}

_essentials(change, side) := object.union(
	object.filter(change, ["plan", "address", "deposed", "type"]),
	{"names": {attribute: value.text(change[side], attribute) | some attribute in _naming}},
)

_naming := ["name", "generate_name", "namespace", "username", "group_principal_id"]

# _names_to_keep has the old names that the plan changes, by what the new name would do to its object.
_names_to_keep(pairs) := index.group({[_effect_of_new_name(pair.old.type, attribute), label] |
	some pair in pairs
	some attribute, name in pair.old.names
	_differ(name, pair.new.names[attribute])
	label := $"{attribute} = {text.hcl(name)}"
})

_effect_of_new_name(type, attribute) := "renames" if {
	attribute == "name"
	regex.match(`^rancher2_(project|cluster|role_template|global_role|cloud_credential|user|node_template|cluster_template)$`, type)
} else := "replaces"

_moves(pairs) := concat("\n", sort({state_fixes.moved_block(from, to) | some [from, to] in _endpoints(pairs)}))

# One block moves a whole module, unless something in it changes its own key too.
_endpoints(pairs) := {_outermost_difference(pair) | some pair in pairs} if {
	every pair in pairs {
		[from, to] := _outermost_difference(pair)
		trim_prefix(pair.old.address, from) == trim_prefix(pair.new.address, to)
	}
} else := {[pair.old.address, pair.new.address] | some pair in pairs}

_outermost_difference(pair) := [concat("", array.slice(old, 0, end)), concat("", array.slice(new, 0, end))] if {
	old := addresses.pieces(pair.old.address)
	new := addresses.pieces(pair.new.address)
	end := 1 + min({position |
		some position, piece in old
		piece != new[position]
	})
}
