# METADATA
# title: Workloads have nowhere to run once machines go
# description: |
#   The pods of a machine that is removed or rebuilt must start on another node. They stay Pending if they need a label
#   that only the machines that go have, if every other node has a taint that they do not tolerate, or if the nodes
#   that suit them have less CPU, memory or GPUs than they request.
#
#   Pools that the same run adds or grows count, with their `machine_labels` and `taints`. Whatever is not known counts in the
#   workload's favour: a new machine may get any label that no pool sets, and is large enough unless its size is known.
#   A cluster with an autoscaler raises nothing.
# custom:
#   fix: |
#     Add a pool with the labels, taints and size that these workloads need, in this apply or an earlier one. Or change
#     the workloads first, so that they fit on the nodes that stay.
#   basis: |
#     A recording shows the rule reading a real server's nodes and pods. The labels and taints of new machines rest on
#     reading Rancher's source, and no scheduler was run to confirm that pods stay Pending.
#   limits: |
#     This is no scheduler. Requests are compared as sums, so pods may still not fit; affinity between pods, spread
#     constraints and the zones of volumes are not read. A new machine's size is known if a running pool has the same
#     machine config, and for vSphere, Harvester, DigitalOcean and EC2's usual families.
#   triggers:
#     - types: [rancher2_cluster_v2, rancher2_cluster]
#       actions: [update]
#       changed:
#         - rke_config.machine_pools.name
#         - rke_config.machine_pools.quantity
#         - rke_config.machine_pools.machine_config
#         - rke_config.nodes.address
#         - eks_config_v2.node_groups
#         - aks_config_v2.node_pools
#         - gke_config_v2.node_pools
#       when: machines go
#       reads: []
#       lookups: &inside [cluster_nodes, workloads]
#       evidence: [clusters]
#       later: true
#     - types: [rancher2_machine_config_v2]
#       actions: [update]
#       changed:
#         [amazonec2_config, azure_config, digitalocean_config, google_config, harvester_config,
#         linode_config, nutanix_config, openstack_config, vsphere_config]
#       reads: []
#       lookups: *inside
#       evidence: [clusters, machine_configs]
#       later: true
#     - types: [rancher2_node_pool]
#       actions: [update, delete, replace]
#       when: machines go
#       lookups: *inside
#       lookups_by_id: [nodes]
#       evidence: [clusters]
#       later: true
#     - others: servers
#       actions: [delete, replace]
#       lookups: [nodes, provisioning_clusters, cluster_nodes, workloads]
#       evidence: [clusters]
#       advisory: true
package cattleguard.rules["workloads-stranded"]

import data.cattleguard.lib.departures
import data.cattleguard.lib.live
import data.cattleguard.lib.nodes
import data.cattleguard.lib.pools
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.rules["workloads-stranded"].hosts
import data.cattleguard.rules["workloads-stranded"].room
import data.cattleguard.rules["workloads-stranded"].sizes

findings contains result.warning("breaks", change, object.union(departures.place(leaving), {
	"summary": _summary(stranded, shortages),
	"message": $"The apply {departures.describe(leaving)} of cluster {cluster.name}. {_outcome}",
	"together": concat("", ["The apply takes machines from {clusters}. ", _outcome]),
	"evidence": text.lines({$"in {cluster.name}, {each.why}" | some each in (stranded | shortages)}),
	"size": count(stranded | shortages),
	"loses": [{each.id | some each in stranded}, {each.resource | some each in shortages}],
})) if {
	some change in departures.causes
	some cluster, leaving in departures.by_cluster(change)
	not _leaves_no_worker(change, cluster.id)
	live.whole($"cluster_nodes/{cluster.id}")
	stranded := _stranded(cluster.id, departures.gone(leaving))
	shortages := _shortages(change, cluster.id, leaving)
	count(stranded | shortages) > 0
}

unverified contains check if {
	some change in departures.causes
	some check in departures.unplaced(change)
}

decided contains result.ref(change) if {
	some change in departures.causes
	departures.touch_no_node(change)
}

_outcome := "Some of the pods on those machines can then start on no other node, and stay Pending."

_summary(stranded, _) := $"no node is left for {summaries.list({each.name | some each in stranded})}" if count(stranded) > 0

_summary(stranded, shortages) := $"too little {summaries.list({each.resource | some each in shortages})} is left" if count(stranded) == 0

# cluster-role-lost reports that.
_leaves_no_worker(change, cluster) if {
	change.type == "rancher2_cluster_v2"
	pools.total(pools.sides(change).after, "worker") == 0
	count(nodes.with_role(cluster, "worker") - departures.gone(departures.from(cluster))) == 0
}

_stranded(cluster, gone) := {{"id": id, "name": workload.name, "why": why} |
	some id, workload in hosts.movable(cluster)
	count(object.keys(workload.nodes) & gone) > 0
	obstacle := hosts.obstacle(cluster, hosts.needs(workload), gone)
	why := $"{workload.kind} {workload.namespace}/{workload.name} {obstacle}"
}

# Most rebuilds are for a new image, and leave as much room as there was.
_shortages(change, cluster, leaving) := set() if {
	change.type == "rancher2_machine_config_v2"
	sizes.at_most(change.before) == sizes.at_most(change.after)
} else := room.shortages(cluster, departures.gone(leaving) | departures.doubtful(leaving))
