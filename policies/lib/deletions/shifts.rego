# Finds the objects that are destroyed because a list behind count gained, lost or reordered an item.
#
# A row is the instances that differ only in one index. It has shifted if an object is wanted at another index than it has.
package cattleguard.lib.shifts

import data.cattleguard.lib.access
import data.cattleguard.lib.addresses
import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.result
import data.cattleguard.lib.run
import data.cattleguard.lib.state_fixes
import data.cattleguard.lib.text
import data.cattleguard.lib.value

# of gives the address that a destroyed object shifts `to`, or "" if it leaves the list, and the `moves` that switch to for_each.
of(change) := _shifts[result.ref(change)]

_shifts := index.unique({[result.ref(slot.change), {"to": _destination(slot), "moves": _moves[slot.row]}] |
	some slot in _slots
	changes.destroys(slot.change)
	slot.row in _shifted_rows
	not _stays(slot)
})

_slots := [{"row": [change.plan, step.before, step.after], "change": change} |
	count(_blocks) > 0
	some change in run.all_changes
	[change.plan, change.block] in _blocks
	change.deposed == ""
	some step in addresses.keys(change.address)
	not addresses.is_named(step.key)
]

_blocks := {[change.plan, change.block] |
	some change in run.all_changes
	changes.destroys(change)
	regex.match(`\[\d+\]`, change.address)
}

_shifted_rows := {slot.row |
	some slot in _slots
	not _stays(slot)
	_destination(slot) != ""
}

_stays(slot) if count(_identities(slot.change, "before") & _identities(slot.change, "after")) > 0

_destination(slot) := min(wanted_at) if {
	wanted_at := {address |
		some identity in _identities(slot.change, "before")
		some address in _newcomers[[slot.row, identity]]
	}
	count(wanted_at) > 0
} else := ""

_newcomers := index.group({[[slot.row, identity], slot.change.address] |
	some slot in _slots
	not _stays(slot)
	some identity in _identities(slot.change, "after")
})

_identities(change, side) := access.grants(change[side]) if {
	change.type in access.binding_types
} else := {[name, value.text(change[side], "namespace"), value.text(change[side], "cluster_id")]} if {
	name := _name(change[side])
} else := set()

_name(values) := name if {
	name := value.first([value.text(values, attribute) | some attribute in ["username", "generate_name", "name"]])
	name != ""
	not value.opaque(name)
}

_moves := {row: _moves_to_names(row, existing) | some row, existing in _existing}

_existing := index.group({[slot.row, [slot.change.address, _key(slot.change)]] |
	some slot in _slots
	slot.row in _shifted_rows
	slot.change.action != "create"
})

# A binding's name says little, and may itself be made from the index.
_key(change) := _name(change.before) if {
	not change.type in access.binding_types
} else := ""

# Each resource in a module would choose another name for the module's key, so a module gets no code.
_moves_to_names(row, existing) := concat("\n", sort(blocks)) if {
	[_, block, inside] := row
	inside == ""
	count({key | some [_, key] in existing} - {""}) == count(existing)
	blocks := {state_fixes.moved_block(address, target) |
		some [address, key] in existing
		target := $"{block}[{text.hcl(key)}]"
	}
} else := ""
