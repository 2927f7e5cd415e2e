# Says whether a list has the fields that older snapshots lack.
# A field that is there can always be used. Only its absence needs this.
package cattleguard.lib.edition

# has_fields_of is true if the lookup was read from a server, or from a snapshot of that edition or a later one.
has_fields_of(lookup, wanted) if {
	list := input.live[lookup]
	list.status in {"ok", "partial"}
	not _is_older(object.get(list, "edition", 0), wanted)
}

# A list that lacks no fields has the edition 0.
_is_older(edition, wanted) if {
	edition > 0
	edition < wanted
}
