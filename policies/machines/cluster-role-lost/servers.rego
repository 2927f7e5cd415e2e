# Puts a cluster together where other providers' servers are among its machines.
package cattleguard.rules["cluster-role-lost"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.servers
import data.cattleguard.lib.text

_server_details(cluster) := object.union(servers.wording(cluster, message), {
	"summary": $"loses {text.join({_lost_with(role, both) | some role, _ in harms})}",
	"evidence": _caveats(cluster),
	"fix": concat(" ", [
		"Add the new servers in one apply, and wait until they are active in Rancher.",
		"Then take out the old ones, only one etcd machine in each apply: delete its node in Rancher first, and then the server.",
	]),
	"loses": {role: [pools.total(both.before, role), pools.surviving(both, role)] | some role, _ in harms},
}) if {
	both := _with_servers(cluster)
	harms := _server_harms(cluster, both)
	lost := {harm | some harm in harms}
	count(lost) > 0
	message := $"Breaks \{clusters}: destroying these servers loses {text.join(lost)}."
}

_server_harms(cluster, both) := _damage(both) if {
	_shows_whole_cluster(cluster, both)
} else := {"any": $"every machine that the plans show ({count(both.before)})"} if {
	_loses_every_server(cluster, both)
}

_shows_whole_cluster(cluster, _) if servers.facts(cluster).listed

# Plans with no etcd machine hold only a part of the cluster. A server whose roles are hidden may be the one that saves it.
_shows_whole_cluster(cluster, both) if {
	not servers.facts(cluster).incomplete
	pools.total(both.before, "etcd") > 0
	every key, _ in object.filter(both.before, object.keys(both.after)) {
		count(both.before[key].roles) > 0
	}
}

# Whatever their roles are, a cluster that is declared beside its servers cannot do without all of them.
_loses_every_server(cluster, both) if {
	not servers.facts(cluster).incomplete
	cluster in {clusters.management_id(change) | some change in clusters.planned}
	count(both.after) == 0
	every machine in both.before {
		count(machine.roles) == 0
	}
}

# A successor counts only if it is there before the old server goes. One whose roles are hidden may be a worker.
_with_servers(cluster) := {"before": object.union(pooled.before, own), "after": object.union_n([pooled.after, staying, arriving])} if {
	pooled := object.get(_pools, cluster, {"before": {}, "after": {}})
	own := {key: machine |
		some key, machine in servers.facts(cluster).machines
		not _is_counted_in(machine, pooled)
	}
	staying := object.remove(own, servers.removed_machines(cluster))
	arriving := {$"new {server.machine}": {"count": 1, "roles": _roles_or_worker(server)} |
		some server in object.get(servers.added, cluster, set())
		_leaves_no_gap(server)
	}
}

_is_counted_in(machine, pooled) if {
	machine.pooled
	count(pooled.before) > 0
}

_leaves_no_gap(server) if server.action == "create"

_leaves_no_gap(server) if server.create_first

_roles_or_worker(server) := {"worker"} if {
	count(server.roles) == 0
} else := server.roles

# A cluster's pools are as the run changes them, or else as they stand.
_pools := index.unique_last(array.flatten([
	[[cluster.ref.id, {"before": cluster.pools, "after": cluster.pools}] | some cluster in clusters.now],
	[[clusters.management_id(change), pools.sides(change)] | some change in changes.updated("rancher2_cluster_v2")],
	[[cluster, _node_pools(cluster)] | some cluster, _ in _shrinking_by_cluster],
]))

_caveats(cluster) := array.concat(_counting_caveat(cluster), _order_caveat(cluster))

_counting_caveat(cluster) := [] if {
	servers.facts(cluster).listed
} else := ["Rancher lists no node of this cluster, so only the machines in the plans are counted"] if {
	live.whole("nodes")
} else := ["Rancher's nodes were not read, so only the machines in the plans are counted"]

_order_caveat(cluster) := ["create_before_destroy does not wait for a new server to join, and takes no old one out of etcd"] if {
	some server in servers.removed[cluster]
	server.create_first
} else := []
