# Finds the real value that a mistyped one was probably meant to be.
package cattleguard.lib.nearest

# name is the candidate that is most like what was typed. It is undefined if none is much like it.
name(typed, candidates) := best[1] if {
	wanted := _pairs(typed)
	best := min({[0 - _likeness(wanted, _pairs(candidate)), candidate] | some candidate in candidates})
	best[0] <= -0.5
}

# Two names are alike by the share of their pairs of neighbouring letters that both have.
_likeness(ours, theirs) := (2 * count(ours & theirs)) / (count(ours) + count(theirs))

_pairs(word) := {substring(padded, start, 2) | some start in numbers.range(0, count(word))} if {
	padded := concat("", ["^", lower(word), "$"])
}
