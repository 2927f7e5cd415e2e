# Knows which users of an object Terraform provably removes before it touches that object.
#
# It destroys a dependant before it changes or destroys the dependency. But it destroys a dependency
# before it updates the dependants, unless the dependency has create_before_destroy. So a user that
# only moves away in the same apply is still a user when Rancher is asked. Nothing orders two plans.
package cattleguard.lib.order

import data.cattleguard.lib.changes
import data.cattleguard.lib.run
import data.cattleguard.lib.value

destroyed_before(target, id) if [target.plan, target.block, id] in _destroyed_first

moved_before(target, id) if {
	target.create_first
	[target.plan, target.block, id] in _updated
}

_destroyed_first := {[change.plan, block, id] |
	some change in run.all_changes
	changes.destroys(change)
	not change.create_first
	some block in change.depends_on
	some id in _ids(change)
}

_updated := {[change.plan, block, id] |
	some change in run.all_changes
	change.action == "update"
	some block in change.depends_on
	some id in _ids(change)
}

_ids(change) := {change.id, value.text(change.before, "cluster_v1_id")} - {""}
