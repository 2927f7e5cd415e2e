# METADATA
# title: A driver that is in use is deleted or deactivated
# description: |
#   Rancher refuses to delete or deactivate a node driver that machines use, and to delete a cluster
#   driver that a cluster uses. The apply stops half done. Deactivating a cluster driver in use is
#   allowed, and leaves its clusters unmanageable.
#
#   Deleting a built-in driver only takes it out of the state.
# custom:
#   fix: Move the clusters off the driver first, or take it out of the state and leave it in place.
#   basis: Rests on reading the source of Rancher and its webhook. It was not tried on a real server.
#   limits: Users are matched by the driver's name. The rule does not check that the server has the driver.
#   triggers:
#     - types: [rancher2_node_driver]
#       actions: [delete, replace]
#       lookups: [provisioning_clusters, node_templates, node_pools]
#     - types: [rancher2_node_driver]
#       actions: [update]
#       changed: [active]
#       lookups: [provisioning_clusters, node_templates, node_pools]
#     - types: [rancher2_cluster_driver]
#       actions: [delete, replace]
#       lookups: [clusters]
#     - types: [rancher2_cluster_driver]
#       actions: [update]
#       changed: [active]
#       lookups: [clusters]
package cattleguard.rules["driver-in-use"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.usage

findings contains result.error(effect, change, {
	"attribute": "active",
	"summary": _summary(effect, changes.name(change)),
	"message": message,
	"clusters": usage.clusters_of(users),
	"size": count(users),
	"loses": usage.ids(users),
	"formerly": usage.labels(users),
}) if {
	some change in input.selected
	_retires(change)
	users := {user |
		some name in {change.id, changes.name(change)}
		some user in usage.blocking(change, change.type, lower(name))
	}
	count(users) > 0
	[effect, message] := _outcome(change, text.join(usage.labels(users)))
}

decided contains result.ref(change) if {
	some change in input.selected
	not _retires(change)
}

_retires(change) if {
	changes.destroys(change)
	not change.before.builtin == true
}

_retires(change) if {
	change.before.active == true
	change.after.active == false
}

_summary("breaks", driver) := $"deactivates driver {driver}, which is in use"

_summary("refused", driver) := $"refused: driver {driver} is in use"

_outcome(change, users) := ["breaks", $"Breaks {users}: Rancher will allow deactivating driver {changes.name(change)}."] if {
	change.type == "rancher2_cluster_driver"
	change.action == "update"
} else := ["refused", $"The apply will fail: driver {changes.name(change)} is used by {users}, and Rancher refuses to let it go."]
