# Builds indexes in one pass. A partial rule such as `users[id] contains name` reads well, but OPA
# runs its body again for each key, which makes a join quadratic.
package cattleguard.lib.index

# group turns [key, member] pairs into an object that maps each key to the set of its members.
group(pairs) := {pair[0]: {pair[1]} | some pair in pairs} if {
	_keys_differ(pairs)
} else := _group_sorted(pairs)

_keys_differ(pairs) if count({pair[0] | some pair in pairs}) == count(pairs)

_group_sorted(pairs) := {sorted[start][0]: members |
	some run, start in starts
	members := {pair[1] | some pair in array.slice(sorted, start, ends[run])}
} if {
	# Sorted, the pairs of one key stand together, in a run that starts where the key differs from the one before.
	sorted := sort(pairs)
	before := array.concat([[]], [[pair[0]] | some pair in sorted])
	starts := [position |
		some position, pair in sorted
		before[position] != [pair[0]]
	]
	ends := array.concat(array.slice(starts, 1, count(starts)), [count(sorted)])
}

# unique maps each key to one member. Unlike a comprehension, it survives a repeated key.
unique(pairs) := {pair[0]: pair[1] | some pair in pairs} if {
	_keys_differ(pairs)
} else := {key: max(members) | some key, members in _group_sorted(pairs)}

# unique_last is unique for a list in which a later pair replaces an earlier one.
unique_last(pairs) := {key: last[1] | some key, last in unique([[pair[0], [position, pair[1]]] | some position, pair in pairs])}
