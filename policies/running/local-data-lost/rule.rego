# METADATA
# title: Machines go that hold the only copy of a volume's data
# description: |
#   A volume of `local-path`, TopoLVM or OpenEBS's local engines, or a `local` or `hostPath` volume with a node affinity,
#   is a folder or a disk of one node. When that machine is removed or rebuilt, the data goes with it, whatever the reclaim
#   policy says. Draining does not move it. A Longhorn volume counts if all of its healthy replicas are on machines that go.
#   Another provider's server that is a node counts as a machine, when it is deleted or replaced.
#
#   It is an error where the loss is certain. A pool that shrinks loses its oldest machines, so the nodes' ages can make it
#   certain, and so can the numbers: if two of three nodes go and two hold volumes, one of those goes. Otherwise it is a
#   warning. So is rebuilding, without draining, every node that holds a replica of a Longhorn volume: Rancher does not
#   wait for Longhorn to copy it.
# custom:
#   fix: |
#     Move the data first: add the new machines in one apply, copy or restore each volume onto them, and remove the old
#     machines in the next. To shrink a pool, you can instead use Scale Down in Rancher on a machine that holds no volume.
#   basis: |
#     A recording shows the rule reading a real server's nodes and volumes, which were made as plain objects. Which machines
#     go, how a node shows its pool, and where Longhorn keeps a volume rest on reading source. No machine was deleted.
#   limits: |
#     A `hostPath` with no node affinity and an `emptyDir` do not count, and neither does a claim that goes with its pod.
#     A disk that outlasts another provider's server is not seen.
#     Ceph's disks and other replicated stores are not read. A machine that is marked with `cluster.x-k8s.io/delete-machine`
#     goes before the oldest, and that mark is not read.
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
#       lookups: &inside [cluster_nodes, volumes, claims, longhorn_replicas]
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
#       lookups: [nodes, provisioning_clusters, cluster_nodes, volumes, claims, longhorn_replicas]
#       evidence: [clusters]
#       advisory: true
package cattleguard.rules["local-data-lost"]

import data.cattleguard.lib.departures
import data.cattleguard.lib.live
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.rules["local-data-lost"].volumes

findings contains result.finding(wording.severity, "destroys", change, object.union(departures.place(leaving), {
	"summary": $"{wording.brief} {summaries.named("volume", {volume.name | some volume in at_stake})}",
	"message": $"The apply {departures.describe(leaving)} of cluster {cluster.name}, and {wording.outcome}.",
	"together": concat("", ["The apply takes machines from {clusters}, and ", wording.outcome, "."]),
	"evidence": array.concat(text.lines({_line(cluster, leaving, volume) | some volume in at_stake}), _choices(leaving, at_stake)),
	"size": count(at_stake),
	"loses": {[volume.id, volume.holders] | some volume in at_stake},
})) if {
	some change in departures.causes
	some cluster, leaving in departures.by_cluster(change)
	at_stake := {volume |
		some volume in volumes.on_nodes(cluster.id)
		_is_at_stake(cluster.id, leaving, volume)
	}
	count(at_stake) > 0
	wording := _wording(cluster.id, leaving, at_stake)
}

unverified contains check if {
	some change in departures.causes
	some check in departures.unplaced(change)
}

decided contains result.ref(change) if {
	some change in departures.causes
	departures.touch_no_node(change)
}

# A cluster with no Longhorn volume needs no list of replicas.
decided contains result.ref(change) if {
	some change in departures.causes
	not departures.may_have_unknown_users(change)
	every departure in departures.of(change) {
		_is_whole_without_longhorn(departure.cluster.id)
	}
}

_is_whole_without_longhorn(cluster) if {
	not volumes.has_longhorn(cluster)
	every lookup in ["cluster_nodes", "volumes", "claims"] {
		live.whole($"{lookup}/{cluster}")
	}
}

_wording(cluster, leaving, at_stake) := {
	"severity": "error", "brief": "deletes the data of",
	"outcome": "so deletes the data of volumes that are stored on those machines alone",
} if {
	_is_certain(cluster, leaving, at_stake)
} else := {
	"severity": "warning", "brief": "may delete the data of",
	"outcome": "so may delete the data of volumes that are stored on those machines alone",
}

# This change takes a node that holds the volume, and no node that holds it is sure to stay.
_is_at_stake(cluster, leaving, volume) if {
	count(volume.holders & _leaving_nodes(leaving)) > 0
	count(volume.holders - _leaving_nodes(departures.from(cluster))) == 0
	not _is_copied_in_time(cluster, volume)
}

_leaving_nodes(leaving) := departures.gone(leaving) | departures.doubtful(leaving)

# By default, Longhorn holds a drain until the volume has a healthy replica on another node.
_is_copied_in_time(cluster, volume) if {
	_may_be_copied(cluster, volume)
	every departure in _departures_with(cluster, volume) {
		departure.pool.drain == true
	}
}

# A rebuild takes one machine at a time, and Longhorn replaces a replica that it has lost.
_may_be_copied(cluster, volume) if {
	volume.is_replicated
	some departure in _departures_with(cluster, volume)
	departure.how == "rebuilt"
}

_departures_with(cluster, volume) := {departure |
	some departure in departures.from(cluster)
	count(volume.holders & _leaving_nodes({departure})) > 0
}

_is_certain(cluster, _, at_stake) if {
	some volume in at_stake
	count(volume.holders - departures.gone(departures.from(cluster))) == 0
	not _may_be_copied(cluster, volume)
}

_is_certain(_, leaving, at_stake) if {
	departures.take_one_of(leaving, {only |
		some volume in at_stake
		[only] := sort(volume.holders)
	})
}

_line(cluster, leaving, volume) := $"{volume.description} in {cluster.name} is stored on {holders}{_doubt(leaving, volume)}" if {
	holders := text.named("node", volume.holders)
}

_doubt(leaving, volume) := ", which may go" if {
	count(volume.holders & departures.doubtful(leaving)) > 0
} else := ""

# _choices say how much is certain where only some of a pool's machines go.
_choices(leaving, at_stake) := sort({_choice(departure) |
	some departure in leaving
	departure.how == "shrunk"
	some volume in at_stake
	count(volume.holders & _leaving_nodes({departure})) > 0
})

_choice(departure) := $"{departure.pool.name} loses its oldest {text.named("node", departure.gone)}" if {
	departure.chosen == 0
} else := $"{departure.pool.name} loses {departure.chosen} of {text.named("node", departure.doubtful)}, and nothing shows which"
