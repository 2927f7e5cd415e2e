# Selects changes from the plan.
package cattleguard.lib.changes

import data.cattleguard.lib.value

# of lists a type's changes, those that do nothing included.
of(type) := object.get(input.changes, type, [])

updated(type) := [change |
	some change in input.changes[type]
	change.action == "update"
]

# written are the objects that the apply creates or updates.
written(type) := [change |
	some change in input.changes[type]
	change.action in {"create", "update", "replace"}
]

# destroyed are the objects that the apply deletes, whether or not it then makes new ones.
destroyed(type) := [change |
	some change in input.changes[type]
	destroys(change)
]

destroys(change) if change.action in {"delete", "replace"}

destroyed_ids(type) := {change.id | some change in destroyed(type)}

# name is what people call the object.
name(change) := change.before.name if {
	is_string(change.before.name)
	change.before.name != ""
} else := value.first([
	value.text(change.before, "username"),
	change.id,
	value.text(change.after, "name"),
	change.address,
])

# in_brief reads "namespace web". It does not name a cluster, since a summary must not.
in_brief(change) := "the cluster" if {
	change.type in {"rancher2_cluster", "rancher2_cluster_v2"}
} else := $"{noun} {name(change)}" if {
	noun := replace(trim_suffix(trim_prefix(change.type, "rancher2_"), "_v2"), "_", " ")
}

# hidden is true if the change to path, or to a block that holds it, cannot be read.
hidden(change, path) if {
	some opaque, _ in change.opaque
	startswith($"{path}.", $"{opaque}.")
}

# unverified builds an entry for a rule's unverified set.
unverified(change, code, reason) := {"address": change.address, "code": code, "reason": reason}
