# Finds the real value that a mistyped one was probably meant to be.
package cattleguard.lib.nearest

# name is the candidate that is most like what was typed. It is undefined if none is much like it.
name(typed, candidates) := best[1] if {
	wanted := _pairs(typed)
	best := min({[0 - _likeness(wanted, _pairs(candidate)), candidate] | some candidate in _shortlist(typed, candidates)})
	best[0] <= -0.5
}

# Two names are alike by the share of their pairs of neighbouring letters that both have.
_likeness(ours, theirs) := (2 * count(ours & theirs)) / (count(ours) + count(theirs))

_pairs(word) := {substring(padded, start, 2) | some start in numbers.range(0, count(word))} if {
	padded := concat("", ["^", lower(word), "$"])
}

# Comparing each slip with thousands of names would take minutes. A slip leaves a name's start or its end
# as it was, so among many it is enough to compare those that start most like it, and those that end most like it.
_shortlist(_, candidates) := candidates if {
	count(candidates) <= 200
}

_shortlist(typed, candidates) := {entry[1] |
	some from in ["start", "end"]
	some entry in _around(_read_from(from, typed), _dictionary(from, candidates))
} if {
	count(candidates) > 200
}

_dictionary(from, candidates) := sort([[_read_from(from, candidate), candidate] | some candidate in candidates])

_read_from("start", word) := lower(word)

_read_from("end", word) := strings.reverse(lower(word))

# _around gives the entries on both sides of a word's place in a dictionary. It finds the page first, and then the line.
_around(word, dictionary) := array.slice(dictionary, place - 5, place + 5) if {
	page := max({0} | {start |
		some start in numbers.range_step(0, count(dictionary) - 1, 50)
		dictionary[start][0] < word
	})
	place := page + count([entry |
		some entry in array.slice(dictionary, page, page + 50)
		entry[0] < word
	])
}
