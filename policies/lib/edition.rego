# Says whether a list has the fields that snapshots before the third edition lack.
# A field that is there can always be used. Only its absence needs this.
package cattleguard.lib.edition

# has_newest_fields is true if the lookup was read from a server, or from a snapshot that keeps all its fields.
has_newest_fields(lookup) if {
	list := input.live[lookup]
	list.status in {"ok", "partial"}
	object.get(list, "edition", 0) == 0
}
