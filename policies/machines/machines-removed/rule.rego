# METADATA
# title: Machines are removed from a cluster
# description: |
#   Terraform shows the removal of machines as an update in place. Pools are matched by name, so reordering changes
#   nothing, but a pool that is removed, renamed or set to zero loses all of its machines at once, without waiting for
#   replacements. A smaller pool loses its oldest machines, undrained unless `drain_before_delete` is set.
#
#   The rule covers RKE2 and K3s machine pools, RKE1 node pools and `nodes`, and the node groups of
#   EKS, AKS and GKE clusters; AKS ignores the count of a pool that scales itself. It also reports a
#   role that is taken from running machines. If the cluster cannot survive the loss, `cluster-role-lost` reports it.
#
#   Another provider's server, such as an `aws_instance`, is a node if it carries a cluster's registration command, or
#   if its name or address is that of one of Rancher's nodes. Deleting or replacing it removes that machine, undrained.
#   The command may be in base64 or gzipped, or in a cloud-init disk. If the command is in a provisioner, or the state
#   has only a hash of it, the rule looks for a reference to the registration token in the configuration. Running a
#   provisioner, a `null_resource` or a `terraform_data` again removes nothing.
#
#   A name or a private address is not enough if the server's other addresses, its id or its command contradict the
#   match. Nor is it enough if nodes of two clusters have that name or address. A machine of one of Rancher's own pools
#   is never another provider's.
#
#   The effect is `shrinks`, or `destroys` where a role loses all of the machines that it has now.
# custom:
#   fix: Add the new pool in one apply and remove the old one in the next, with `drain_before_delete = true`.
#   basis: |
#     Machine pools are recorded on a real server, from its machine deployments. RKE1 and hosted clusters rest on
#     reading source. The attributes of other providers' servers are model-written, and only some were checked against
#     their manuals. No such provider was run. A real cluster's registration command was found in a real plan, gzipped
#     and through a provisioner, once the resources' types had been edited.
#   limits: |
#     A server that is not found to be a node stays not judged, as do scaling groups and types that the table lacks. A
#     plan has neither locals nor the text of a provisioner, so if a server's command is in one of those, its roles are
#     known only from Rancher.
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
#       evidence: [clusters, node_pools]
#     - types: [rancher2_node_pool]
#       actions: [delete, replace]
#       evidence: [clusters, node_pools]
#     - {others: servers, actions: [delete, replace], lookups: [nodes, provisioning_clusters], evidence: [clusters], advisory: true}
#     - {others: registered servers, actions: [delete, replace], lookups: [nodes, provisioning_clusters], later: true}
package cattleguard.rules["machines-removed"]

import data.cattleguard.lib.adoption
import data.cattleguard.lib.cascade
import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.rebuilds
import data.cattleguard.lib.result
import data.cattleguard.lib.servers
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text

findings contains result.warning(_effect(change, both, removals), change, {
	"attribute": pools.attribute(change),
	"item": removals[0].key,
	"summary": concat("", [_summary(both, removals), _undoing(change)]),
	"cause": $"{_advice(fix)} {summaries.cause(_names(removals))}",
	"message": $"Removes {text.plural(sum([each.lost | some each in removals]), "machine")}{_from(change)}: {what}.{_outside(change)}",
	"evidence": _drain_warning(undrained),
	"fix": fix,
	"size": sum([each.lost | some each in removals]),
	"loses": {[each.key, each.pool.count, each.left] | some each in removals},
}) if {
	some change in input.selected
	not cascade.with_cluster(change)
	both := pools.sides(change)
	removals := pools.removals(both)
	count(removals) > 0
	what := text.join({pools.removal_text(both, each) | some each in removals})
	undrained := {each.pool.name |
		some each in removals
		object.get(both.after, each.key, each.pool).drain == false
	}
	fix := _fix(change, both, removals, undrained)
}

findings contains result.warning("restarts", change, {
	"attribute": pools.attribute(change),
	"summary": summaries.list(losses),
	"cause": summaries.cause(losses),
	"message": $"Takes roles from running machines{_from(change)}: {text.join(texts)}.",
	"fix": "Make sure that other nodes hold these roles first.",
	"loses": {[each.key, each.pool.count, each.lost] | some each in stripped},
	"formerly": texts,
}) if {
	some change in input.selected
	not cascade.with_cluster(change)
	not _rebuilt_instead(change)
	stripped := _stripped(pools.sides(change))
	count(stripped) > 0
	texts := {$"{each.pool.name}, {text.plural(each.pool.count, "machine")}, loses {text.join(each.lost)}" | some each in stripped}
	losses := {$"{each.pool.name} loses {text.named("role", each.lost)}" | some each in stripped}
}

findings contains result.warning("shrinks", server, object.union(servers.wording(cluster, message), {
	"summary": $"loses {machines}",
	"evidence": [servers.describe(server)],
	"fix": "Before you apply, drain each of these nodes and delete it in Rancher, which also takes it out of etcd.",
	"size": 1,
	"loses": server.roles,
})) if {
	some cluster, removed in servers.removed
	machines := pools.describe(count(servers.removed_machines(cluster)), union({each.roles | some each in removed}))
	message := $"Removes {machines} from \{clusters}: another provider destroys the servers, and nothing drains them first."
	some server in removed
}

decided contains result.ref(server) if some server in servers.with_cluster

_effect(change, both, removals) := "destroys" if {
	some removal in removals
	some role in removal.pool.roles
	pools.surviving(both, role) == 0
	not [change.cluster, role] in _kept_by_node_pools
} else := "shrinks"

# Each RKE1 node pool is a resource of its own, so a change does not show the others.
_kept_by_node_pools contains [item.clusterId, role] if {
	some id, item in live.items("node_pools")
	not id in _changed_node_pools
	pool := pools.live_node_pool(item)
	pool.count > 0
	some role in pool.roles
}

_kept_by_node_pools contains [change.cluster, role] if {
	some change in changes.of("rancher2_node_pool")
	change.action in {"no-op", "update"}
	some role in pools.role_names
	pools.surviving(pools.sides(change), role) > 0
}

_changed_node_pools := {change.id |
	some change in changes.of("rancher2_node_pool")
	change.action in {"update", "delete", "replace"}
}

_summary(both, removals) := $"loses {text.plural(lost, "machine")}: {summaries.list(_names(removals))}" if {
	count(removals) > 1
	lost := sum([each.lost | some each in removals])
} else := $"{only.pool.name} shrinks: {only.pool.count} to {_machines(only.left, only.pool)}" if {
	[only] := removals
	both.after[only.key]
} else := $"{only.pool.name} is removed, with {_machines(only.lost, only.pool)}" if {
	[only] := removals
}

_names(removals) := {each.pool.name | some each in removals}

_machines(number, pool) := text.plural(number, "worker") if {
	pool.roles == {"worker"}
} else := pools.describe(number, pool.roles)

_undoing(change) := ", undoing a change in Rancher" if {
	change.drifted["rke_config.machine_pools.quantity"]
} else := ""

_advice(fix) := split(fix, "\n\n")[0]

_rebuilt_instead(change) if {
	change.type == "rancher2_cluster_v2"
	rebuilds.roles_rebuild
}

_stripped(both) := {{"key": key, "pool": pool, "lost": lost} |
	some key, pool in both.before
	lost := pool.roles - both.after[key].roles
	count(lost) > 0
}

_from(change) := $" from cluster {live.cluster_name(change.cluster)}" if {
	change.type == "rancher2_node_pool"
} else := $" from cluster {changes.name(change)}"

_drain_warning(names) := [$"Pods are not drained first: drain_before_delete is off for {text.join(names)}"] if {
	count(names) > 0
} else := []

_outside(change) := " Its pools were changed outside Terraform." if {
	change.drifted["rke_config.machine_pools.quantity"]
} else := ""

_fix(change, both, removals, undrained) := $"Adopt the size that was set in Rancher, in {removals[0].pool.name}:\n\n{line}" if {
	change.drifted["rke_config.machine_pools.quantity"]
	count(removals) == 1
	both.after[removals[0].key]
	line := adoption.line("quantity", removals[0].pool.count)
} else := "Add the new pool in one apply, and remove the old one in the next." if {
	count(object.keys(both.after) - object.keys(both.before)) > 0
	some each in removals
	not both.after[each.key]
} else := "Set this on the pool and apply, before you remove machines:\n\ndrain_before_delete = true" if {
	count(undrained) > 0
} else := "Make sure that the machines that stay can hold the workloads."
