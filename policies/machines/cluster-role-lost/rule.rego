# METADATA
# title: A cluster loses etcd quorum, its control plane or its last worker
# description: |
#   Rancher accepts a change that removes every etcd machine, all of the control plane, or every worker.
#   The cluster then stalls; with no etcd machine left it needs a snapshot restore.
#
#   Removing half of the etcd machines or more costs an RKE1 cluster its quorum. In RKE2 and K3s, Rancher takes each
#   member out of etcd before it deletes the machine. Going from two to one therefore works, and `machines-removed`
#   warns of it. If several etcd machines are removed at once, Rancher does not make them leave one by one, and the
#   cluster may stall.
#
#   Only machines that keep the role count towards quorum, since Rancher does not wait for new ones.
#   Renaming the pool that holds etcd therefore loses all of it. RKE1 node pools count together, whichever
#   of the run's stacks they are in.
#
#   Another provider's server, such as an `aws_instance`, counts as a machine if it is a node; `machines-removed` says
#   how cattleguard recognises a node. Deleting or replacing it removes that machine, and nothing takes it out of etcd
#   first. A new server can stand in for the last worker, unless it is made only after the old one is destroyed. If
#   Rancher lists no nodes, the rule counts the machines in the plans instead, provided that one of them has the etcd
#   role.
# custom:
#   fix: Add any new machines in one apply. Then remove the old ones, and only one etcd machine in each apply.
#   basis: |
#     Shrinking and renaming the etcd pool are recorded on a real server, which had no machines. What
#     then happens to the cluster, and RKE1 and hosted clusters, rest on reading source. So does what
#     happens when another provider destroys a node.
#   limits: Machines outside any pool are counted only in a run that destroys one of them.
#   supersedes: [machines-removed, machines-rebuilt]
#   triggers:
#     - types: [rancher2_cluster_v2, rancher2_cluster]
#       actions: [update]
#       changed:
#         - rke_config.machine_pools.name
#         - rke_config.machine_pools.quantity
#         - rke_config.machine_pools.etcd_role
#         - rke_config.machine_pools.control_plane_role
#         - rke_config.machine_pools.worker_role
#         - rke_config.nodes.address
#         - rke_config.nodes.role
#         - eks_config_v2.node_groups.name
#         - eks_config_v2.node_groups.desired_size
#         - aks_config_v2.node_pools.name
#         - aks_config_v2.node_pools.count
#         - gke_config_v2.node_pools.name
#         - gke_config_v2.node_pools.initial_node_count
#     - types: [rancher2_node_pool]
#       actions: [update]
#       changed: [quantity, etcd, control_plane, worker]
#       subject: node_pools
#       lookups: [node_pools]
#       evidence: [clusters]
#     - types: [rancher2_node_pool]
#       actions: [delete, replace]
#       subject: node_pools
#       lookups: [node_pools]
#       evidence: [clusters]
#     - {others: servers, actions: [delete, replace], lookups: [nodes, provisioning_clusters], evidence: [clusters], advisory: true}
#     - {others: registered servers, actions: [delete, replace], lookups: [nodes, provisioning_clusters], later: true}
package cattleguard.rules["cluster-role-lost"]

import data.cattleguard.lib.cascade
import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.result
import data.cattleguard.lib.run
import data.cattleguard.lib.servers
import data.cattleguard.lib.text

findings contains result.error("breaks", change, _details(change, changes.name(change), both, [])) if {
	some change in input.selected
	change.type in clusters.types
	both := pools.sides(change)
	count(_harms(change, both)) > 0
}

# Each RKE1 node pool is a resource, perhaps of another state, so the cluster is put together from the server's list.
findings contains result.error("breaks", change, object.union(details, {"together": details.message})) if {
	live.whole("node_pools")
	some cluster, causes in _shrinking_by_cluster
	both := _node_pools(cluster)
	count(_damage(both)) > 0
	some change in run.first_of_each_plan(causes)
	details := _details(change, live.cluster_name(cluster), both, _shared_by(causes))
}

findings contains result.error("breaks", server, object.union(details, {"evidence": evidence, "size": result.whole_cluster})) if {
	some cluster, removed in servers.removed
	details := _server_details(cluster)
	some server in removed
	evidence := array.concat([servers.describe(server)], details.evidence)
}

unverified contains result.advisory(server, "unknown", reason) if {
	some removed in servers.removed
	some server in removed
	count(server.roles) == 0
	reason := "the plan does not show which node this server is, or its roles, so the quorum cannot be counted"
}

unverified contains result.advisory(server, "unknown", "the plan has too many servers to count, and Rancher lists no nodes") if {
	some cluster, removed in servers.removed
	servers.facts(cluster).incomplete
	not servers.facts(cluster).listed
	some server in removed
}

unverified contains result.advisory(server, "unknown", $"{rivals} each have a node that this server could be") if {
	some server in servers.destroyed
	count(server.rivals) > 0
	rivals := text.named("cluster", {live.cluster_name(id) | some id in server.rivals})
}

decided contains result.ref(server) if some server in servers.with_cluster

decided contains result.ref(change) if {
	some change in input.selected
	change.type == "rancher2_node_pool"
	not change in _shrinking
}

_details(change, name, both, more_evidence) := {
	"attribute": pools.attribute(change),
	"item": min({key |
		some key, pool in both.before
		not _keeps_size_and_roles(pool, object.get(both.after, key, {}))
	}),
	"summary": _summary(change, both),
	"message": _message(change, name, both),
	"evidence": array.concat(text.lines({pools.removal_text(both, each) | some each in pools.removals(both)}), more_evidence),
	"size": result.whole_cluster,
	"loses": [removed, {role: [pools.total(both.before, role), pools.surviving(both, role)] | some role, _ in _damage(both)}],
	"formerly": [object.keys(_damage(both)), removed],
} if {
	removed := {[each.key, each.lost] | some each in pools.removals(both)}
}

_message(change, name, both) := $"May stall cluster {name}: it keeps {kept}, and the others leave at once, in no set order." if {
	_may_only_stall(change, both)
	kept := $"{pools.surviving(both, "etcd")} of {pools.total(both.before, "etcd")} etcd machines"
} else := $"Breaks cluster {name}: it loses {text.join({harm | some harm in _harms(change, both)})}."

_summary(change, both) := $"may lose etcd quorum: {_etcd_counts(both)}" if {
	_may_only_stall(change, both)
} else := $"loses etcd quorum: {_etcd_counts(both)}" if {
	object.keys(_harms(change, both)) == {"etcd"}
	pools.surviving(both, "etcd") > 0
} else := $"loses {text.join({_lost_with(role, both) | some role, _ in _harms(change, both)})}"

_etcd_counts(both) := $"{pools.total(both.before, "etcd")} to {pools.surviving(both, "etcd")}"

_lost_with(role, both) := "etcd quorum" if {
	role == "etcd"
	pools.surviving(both, "etcd") > 0
} else := {"etcd": "every etcd machine", "control plane": "its control plane", "worker": "every worker", "any": "every machine"}[role]

_may_only_stall(change, both) if {
	object.keys(_harms(change, both)) == {"etcd"}
	_etcd_members_retired(change, both) > 1
}

_harms(change, both) := object.remove(_damage(both), ["etcd"]) if {
	_etcd_members_retired(change, both) == 1
} else := _damage(both)

# In RKE2 and K3s, Rancher takes a member out of etcd before it deletes the machine, so the quorum shrinks with the cluster.
# It does no such thing for a machine that stays and loses the role.
_etcd_members_retired(change, both) := deleted if {
	change.type == "rancher2_cluster_v2"
	left := pools.surviving(both, "etcd")
	left > 0
	deleted := sum([removal.lost |
		some removal in pools.removals(both)
		"etcd" in removal.pool.roles
	])
	deleted + left == pools.total(both.before, "etcd")
}

_keeps_size_and_roles(old, new) if {
	old.count == new.count
	old.roles == new.roles
}

_shared_by(causes) := [$"It takes these together: {text.join({run.label(change) | some change in causes})}"] if {
	count(causes) > 1
} else := []

_shrinking_by_cluster := index.group({[change.cluster, change] |
	some change in _shrinking
	live.items("node_pools")[change.id]
})

_shrinking contains change if {
	some change in input.selected
	change.type == "rancher2_node_pool"
	not cascade.with_cluster(change)
	both := pools.sides(change)
	some role in both.before[change.id].roles
	pools.surviving(both, role) < both.before[change.id].count
}

_node_pools(cluster) := {"before": before, "after": index.unique(union({untouched, edited, added}))} if {
	before := {id: pools.live_node_pool(live.items("node_pools")[id]) | some id in _live_by_cluster[cluster]}
	touched := {change |
		some change in _planned_by_cluster[cluster]
		change.action in {"update", "delete", "replace"}
	}
	untouched := {[id, pool] | some id, pool in object.remove(before, {change.id | some change in touched})}
	edited := {[key, pool] |
		some change in touched
		some key, pool in pools.sides(change).after
	}
	added := {[key, change.pools.after[change.address]] |
		some change in _planned_by_cluster[cluster]
		change.action == "create"
		key := $"{change.plan}/{change.address}"
	}
}

_live_by_cluster := index.group({[pool.clusterId, id] | some id, pool in live.items("node_pools")})

_planned_by_cluster := index.group({[change.cluster, change] | some change in changes.of("rancher2_node_pool")})

_damage(both) := object.union_n([_etcd(both), _control_plane(both), _workers(both)])

_etcd(both) := {"etcd": $"every etcd machine ({total}), with all cluster state"} if {
	total := pools.total(both.before, "etcd")
	total > 0
	pools.surviving(both, "etcd") == 0
} else := {"etcd": $"etcd quorum, with {left} of {total} etcd machines left"} if {
	total := pools.total(both.before, "etcd")
	left := pools.surviving(both, "etcd")
	total > 0
	left * 2 <= total
} else := {}

_control_plane(both) := {"control plane": $"every control plane machine ({total})"} if {
	total := pools.total(both.before, "control plane")
	total > 0
	pools.surviving(both, "control plane") == 0
} else := {}

_workers(both) := {"worker": $"every worker ({total})"} if {
	total := pools.total(both.before, "worker")
	total > 0
	not _has_workers(both.after)
} else := {}

_has_workers(members) if {
	some pool in members
	"worker" in pool.roles
	pool.count != 0
}
