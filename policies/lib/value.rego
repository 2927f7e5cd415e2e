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

# blanks are the values that the provider writes interchangeably for "not set".
blanks := {null, "", false, 0, [], {}}

# first is the first of the candidates that is not blank, or "".
default first(_) := ""

first(candidates) := [candidate |
	some candidate in candidates
	not candidate in blanks
][0]
