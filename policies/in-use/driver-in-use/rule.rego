# METADATA
# title: A driver that is in use is deleted or deactivated
# description: |
#   Rancher refuses to delete or deactivate a node driver that machines use, and to delete a cluster
#   driver that is built in or that a cluster uses. The apply stops half done. Deactivating a cluster
#   driver in use is allowed, and leaves its clusters unmanageable.
# custom:
#   fix: Move the clusters off the driver first, or take it out of the state and leave it in place.
#   basis: Rests on reading the source of Rancher and its webhook; no recording shows it.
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
import data.cattleguard.lib.fleet
import data.cattleguard.lib.live
import data.cattleguard.lib.order
import data.cattleguard.lib.pools
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains {
	"severity": "error",
	"address": change.address,
	"attribute": "active",
	"message": _message(change, users),
	"loses": users,
} if {
	some change in _drivers
	_retires(change)
	users := {user.label |
		some name in {change.id, changes.name(change)}
		some user in _users[change.type][lower(name)]
		not order.destroyed_before(change, user.id)
	}
	true in {count(users) > 0, _deletes_built_in(change)}
}

decided contains change.address if {
	some change in _drivers
	not _retires(change)
}

_drivers := array.concat(changes.of("rancher2_node_driver"), changes.of("rancher2_cluster_driver"))

_retires(change) if changes.destroys(change)

_retires(change) if [change.before.active, change.after.active] == [true, false]

default _deletes_built_in(_) := false

_deletes_built_in(change) if {
	change.type == "rancher2_cluster_driver"
	changes.destroys(change)
	change.before.builtin == true
}

_message(change, users) := $"The apply will fail: Rancher refuses to delete the built-in driver {changes.name(change)}." if {
	count(users) == 0
} else := $"Breaks {text.join(users)}: Rancher will allow deactivating driver {changes.name(change)}." if {
	change.type == "rancher2_cluster_driver"
	change.action == "update"
} else := $"The apply will fail: driver {changes.name(change)} is used by {text.join(users)}, and Rancher refuses to let it go."

_users.rancher2_node_driver[trim_suffix(lower(pool.kind), "config")] contains user if {
	some id, cluster in fleet.now
	some pool in cluster.pools
	user := {"id": id, "label": $"cluster {cluster.name}"}
}

_users.rancher2_node_driver[lower(template.driver)] contains user if {
	some id, pool in live.items("node_pools")
	template := live.items("node_templates")[pool.nodeTemplateId]
	user := {"id": id, "label": $"{pools.node_pool(pool).name} (node template {template.name})"}
}

_users.rancher2_cluster_driver[lower(name)] contains {"id": id, "label": $"cluster {cluster.name}"} if {
	some id, cluster in live.items("clusters")
	some name in [value.text(cluster, "driver"), value.text(cluster, ["genericEngineConfig", "driverName"])]
}
