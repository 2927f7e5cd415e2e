# Knows which users of an object Terraform provably removes before it touches that object.
#
# It destroys a dependant before it changes or destroys the dependency. But it destroys a dependency
# before it updates the dependants, unless the dependency has create_before_destroy. So a user that
# only moves away in the same apply is still a user when Rancher is asked.
package cattleguard.lib.order

import data.cattleguard.lib.value

destroyed_before(target, id) if id in _destroyed_first[target.block]

gone_before(target, id) if destroyed_before(target, id)

gone_before(target, id) if {
	target.create_first
	id in _updated[target.block]
}

_destroyed_first[block] contains id if {
	some of_type in input.changes
	some change in of_type
	change.action in {"delete", "replace"}
	not change.create_first
	some block in change.depends_on
	some id in _ids(change)
}

_updated[block] contains id if {
	some of_type in input.changes
	some change in of_type
	change.action == "update"
	some block in change.depends_on
	some id in _ids(change)
}

_ids(change) := {change.id, value.text(change.before, "cluster_v1_id")} - {""}
