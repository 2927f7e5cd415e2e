# METADATA
# title: A new cluster's pools lack etcd, a control plane or workers
# description: |
#   Rancher sets up no node of an RKE2 or K3s cluster until it has a machine for each of the three roles.
#   Where the cluster has pools, the provider waits for it to come up. So the machines are made and stay
#   idle, the apply fails at its timeout, and Terraform plans to replace the cluster.
#
#   A pool with a `quantity` of 0 makes no machine, and neither does a paused one. A custom cluster has no
#   pools, and raises nothing: the provider does not wait for its nodes.
# custom:
#   fix: Give each of the three roles to a pool that has machines.
#   basis: Rancher takes such a cluster. That it never comes up rests on reading Rancher's and the provider's source.
#   limits: Nodes that are registered by hand while the apply waits are not counted. RKE1 clusters are not checked.
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config]}
package cattleguard.rules["cluster-role-missing"]

import data.cattleguard.lib.pools
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.error("breaks", change, {
	"attribute": "rke_config.machine_pools",
	"summary": $"never comes up: no machine has {text.named("role", missing)}",
	"message": concat(" ", [
		$"Cluster {value.text(change.after, "name")} will never come up: its pools make no machine for {text.named("role", missing)}.",
		"Rancher waits for one, until the apply times out.",
	]),
	"evidence": text.lines({_describe(pool) | some pool in members}),
	"fix": _fix(members, missing),
	"size": result.whole_cluster,
	"loses": missing,
}) if {
	some change in input.selected
	members := change.pools.after
	count(members) > 0

	# Of two pools with one name only one is seen, and other rules report the name.
	count(change.pools.repeated) == 0
	missing := {role |
		some role in pools.role_names
		not _is_filled(members, role)
	}
	count(missing) > 0
}

_is_filled(members, role) if {
	some pool in members
	role in pool.roles
	pool.count != 0
	not pool.paused
}

_describe(pool) := $"{pool.name} is paused" if {
	pool.paused
} else := $"{pool.name}: {pools.describe(pool.count, pool.roles)}"

_fix(members, missing) := $"Give {text.join(idle)} a quantity of 1 or more, and do not pause it." if {
	idle := {pool.name |
		some pool in members
		count(pool.roles & missing) > 0
	}
	missing - union({pool.roles | some pool in members}) == set()
} else := $"Set this on a pool that has machines, or on a new one:\n\n{concat("\n", lines)}" if {
	lines := {$"{replace(role, " ", "_")}_role = true" | some role in missing}
}
