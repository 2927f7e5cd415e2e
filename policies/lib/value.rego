# Reads attributes that may be absent, null, unknown or sensitive.
package cattleguard.lib.value

# text is the string at path, or "". A path is a name, or a list of names and indexes.
text(values, path) := found if {
	is_object(values)
	found := object.get(values, path, "")
	is_string(found)
} else := ""

# items is the list at path, or [].
items(values, path) := found if {
	is_object(values)
	found := object.get(values, path, [])
	is_array(found)
} else := []

# words is the list at path as the provider sends it, with "" for a null.
words(values, path) := [text({"word": word}, "word") | some word in items(values, path)]

# fields is the object at path, or {}.
fields(values, path) := found if {
	is_object(values)
	found := object.get(values, path, {})
	is_object(found)
} else := {}

# opaque is true for a value that is sensitive, or not known until apply.
opaque("(unknown)")

opaque(found) if {
	is_string(found)
	startswith(found, "(sensitive:")
}

# has_opaque_part is true for a text that is opaque, or of which a part is.
has_opaque_part(found) if regex.match(`\((unknown\)|sensitive)`, found)

# number reads a decimal number from a text. One with a leading zero is left unread, since it may be meant as octal.
number(written) := to_number(written) if {
	is_string(written)
	regex.match(`^-?(0|[1-9]\d{0,18})(\.\d+)?(e-?\d)?$`, written)
}

# whole_number reads one that is written with digits alone.
whole_number(written) := number(written) if {
	is_string(written)
	regex.match(`^\d{1,12}$`, written)
}

# blanks are the values that the provider writes interchangeably for "not set".
blanks := {null, "", false, 0, [], {}}

# first is the first of the candidates that is not blank, or "".
default first(_) := ""

first(candidates) := [candidate |
	some candidate in candidates
	not candidate in blanks
][0]
