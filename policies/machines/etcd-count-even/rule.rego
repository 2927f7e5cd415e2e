# METADATA
# title: A cluster gets an even number of etcd machines
# description: |
#   etcd works while more than half of its members do. Four machines therefore survive one failure, as three do,
#   and two survive none: the cluster then stops if either machine does.
#
#   The rule reports a new cluster, and a running one whose only etcd pool grows to an even number. It is quiet
#   about the steps of a move from one pool to another, which pass through even numbers, and about a single machine.
#   `machines-removed` reports a pool that shrinks.
# custom:
#   fix: Give the etcd role to 1, 3 or 5 machines.
#   basis: Rancher takes such a cluster. The rest follows from etcd's quorum.
#   limits: Machines that are registered by hand, and RKE1 node pools, are not counted.
#   triggers:
#     - {types: [rancher2_cluster_v2, rancher2_cluster], actions: [create, replace], has: [rke_config]}
#     - {types: [rancher2_cluster_v2], actions: [update], changed: [rke_config.machine_pools.quantity], reads: []}
package cattleguard.rules["etcd-count-even"]

import data.cattleguard.lib.pools
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text

findings contains result.warning("weakens", change, {
	"attribute": _attribute(change),
	"item": min(object.keys(members)),
	"summary": $"has {total} etcd machines, which survive {_failures(total)}",
	"message": $"Cluster {change.after.name} will have {total} etcd machines. They survive {_failures(total)}, {_comparison(total)}.",
	"evidence": text.lines({$"{pool.name}: {pools.describe(pool.count, pool.roles)}" | some pool in members}),
	"fix": $"Give the etcd role to {total + 1} machines, or to {total - 1}.",
	"loses": total,
}) if {
	some change in input.selected
	count(change.pools.repeated) == 0
	members := _etcd_pools(change.pools.after)
	every pool in members {
		is_number(pool.count)
	}
	total := pools.total(members, "etcd")
	total > 0
	total % 2 == 0
	_is_meant_to_last(change, members)
}

_etcd_pools(members) := {key: pool |
	some key, pool in members
	"etcd" in pool.roles
	pool.count != 0
}

_is_meant_to_last(change, _) if refusal.is_new(change)

_is_meant_to_last(change, members) if {
	count(members) == 1
	earlier := _etcd_pools(change.pools.before)
	object.keys(earlier) == object.keys(members)
	some key, old in earlier
	is_number(old.count)
	old.count < members[key].count
}

_attribute(change) := "rke_config.machine_pools.quantity" if {
	change.type == "rancher2_cluster_v2"
} else := "rke_config.nodes"

_failures(2) := "no failure"

_failures(total) := text.plural((total / 2) - 1, "failure") if total > 2

_comparison(2) := "so the cluster stops if either machine does"

_comparison(total) := $"as {total - 1} do, and have one more machine that can fail" if total > 2
