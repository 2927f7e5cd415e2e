# Writes what keeps an object that a plan would delete. A cluster is no use without its machine
# configs, so each fix covers the deleted objects that belong with it too.
package cattleguard.lib.state_fixes

import data.cattleguard.lib.addresses
import data.cattleguard.lib.index
import data.cattleguard.lib.run
import data.cattleguard.lib.successors
import data.cattleguard.lib.text
import data.cattleguard.lib.version

# moves has the moved blocks for a change that has a successor: one for its module, if that was renamed.
moves(change) := concat("\n", sort({_move(member) | some member in _group(change)}))

moved_block(from, to) := text.block("moved", [$"from = {from}", $"to   = {to}"])

_move(member) := moved_block(from, to) if {
	[from, to] := _endpoints(member, successors.of(member).address)
}

_endpoints(member, target) := [trim_suffix(from, "."), trim_suffix(to, ".")] if {
	_module_is_gone(member)
	addresses.local(member.address) == addresses.local(target)
	[from, to] := _differing_modules(addresses.modules(member.address), addresses.modules(target))
	not [member.plan, to] in _occupied_modules
} else := [member.address, target]

_module_is_gone(member) if member.reason == "delete_because_no_module"

_module_is_gone(member) if not member.removed_from in {"", addresses.block(member.address)}

# The modules inside a renamed one keep their names, and move with it.
_differing_modules(old, new) := [
	concat("", array.slice(old, 0, count(old) - shared)),
	concat("", array.slice(new, 0, count(new) - shared)),
] if {
	count(new) > 0
	shared := max({length |
		some length in numbers.range(0, min([count(old), count(new)]) - 1)
		array.slice(old, count(old) - length, count(old)) == array.slice(new, count(new) - length, count(new))
	})
}

# Terraform moves no module onto one that has objects already.
_occupied_modules := {[change.plan, concat("", array.slice(steps, 0, last + 1))] |
	some change in run.all_changes
	change.action != "create"
	steps := addresses.modules(change.address)
	some last, _ in steps
}

# forgets has what takes a change, and what belongs with it, out of the state and leaves it in place.
forgets(change) := concat("\n", sort({_removed_block(change, member.removed_from) | some member in _group(change)})) if {
	version.parts(run.plan_of(change).terraform_version) >= [1, 7]

	# A removed block cannot name one instance of what is still declared.
	every member in _group(change) {
		member.removed_from != ""
	}
} else := concat("\n", sort({$"terraform state rm {text.shell(member.address)}" | some member in _group(change)}))

# Up to 1.9, OpenTofu always keeps the object, and takes no lifecycle block.
_removed_block(change, from) := text.block("removed", [$"from = {from}"]) if {
	run.plan_of(change).opentofu
	version.parts(run.plan_of(change).terraform_version) < [1, 10]
} else := text.block("removed", [$"from = {from}", "lifecycle { destroy = false }"])

# The state records dependencies between blocks. Among a repeated block's instances, those with the same key belong together.
_group(change) := {_summary(change)} | {member |
	some place in _linked([change.plan, change.block])
	some member in object.get(_deleted[place], addresses.first_key(change.address), _all_of(place))
}

_linked(place) := graph.reachable(_links, {place})

# _links joins two deleted blocks, both ways, if one depends on the other.
_links := index.group({link |
	some change in _deletions
	some block in change.depends_on
	_deleted[[change.plan, block]]
	ends := [[change.plan, change.block], [change.plan, block]]
	some link in [ends, array.reverse(ends)]
})

_all_of(place) := union({members | some members in _deleted[place]})

_deletions := [change |
	some change in run.all_changes
	change.action == "delete"
	change.deposed == ""
]

_deleted := {place: index.group(members) | some place, members in _by_block}

_by_block := index.group([[[change.plan, change.block], [addresses.first_key(change.address), _summary(change)]] |
	some change in _deletions
])

_summary(change) := object.filter(change, ["plan", "address", "deposed", "reason", "removed_from"])
