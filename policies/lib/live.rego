# Reads live state. A lookup that failed reads as empty; the check then reports every change that
# needed it as unverified, from the rule's triggers.
package cattleguard.lib.live

import data.cattleguard.lib.value

# items is a management lookup's objects, by id.
items(lookup) := object.get(input.live, [lookup, "items"], {})

# ids and names are worked out once for a lookup, however many changes ask.
ids(lookup) := object.keys(items(lookup))

names(lookup) := {id: value.text(item, "name") | some id, item in items(lookup)}

# inside is a scoped lookup's objects, for one cluster or one kind.
inside(lookup, scope) := items(concat("/", [lookup, scope]))

# whole is true if the lookup holds every object, so that absence proves something.
whole(lookup) if input.live[lookup].status == "ok"

status(lookup) := object.get(input.live, [lookup, "status"], "offline")

# cluster_name is the name of the cluster with that management id, or the id.
cluster_name(id) := object.get(input.live, ["clusters", "items", id, "name"], id)
