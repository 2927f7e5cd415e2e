# Works out which nodes the selected changes take from their clusters.
#
# A departure is what one pool loses. It has:
#
#   cluster, key, pool   the cluster's id and name, the pool's key, and the pool as lib.pools describes it
#   how                  "removed", "shrunk" or "rebuilt"
#   attribute            the edit that does it
#   gone                 the names of the nodes that are sure to go
#   doubtful, chosen     the nodes that may go, and how many of those do
package cattleguard.lib.departures

import data.cattleguard.lib.cascade
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.nodes
import data.cattleguard.lib.pools
import data.cattleguard.lib.rebuilds
import data.cattleguard.lib.result
import data.cattleguard.lib.servers
import data.cattleguard.lib.text
import data.cattleguard.lib.value

# causes are the selected changes, and other providers' servers that the run destroys. Each of those is a pool of one.
causes := array.concat(input.selected, servers.destroyed)

# of lists one change's departures.
of(change) := object.get(_by_change, [result.ref(change)], set())

# by_cluster groups them by their cluster's id and name.
by_cluster(change) := index.group({[departure.cluster, departure] | some departure in of(change)})

# from lists the departures of the whole run from the cluster with that id.
from(cluster) := object.get(_by_cluster, cluster, set())

gone(departures) := union({departure.gone | some departure in departures})

doubtful(departures) := union({departure.doubtful | some departure in departures})

# take_one_of is true if at least one of the named nodes goes, whichever machines are chosen.
take_one_of(departures, names) if count(gone(departures) & names) > 0

take_one_of(departures, names) if {
	some departure in departures
	count(departure.doubtful - names) < departure.chosen
}

# describe reads "rebuilds pool a and pool b, and removes pool c".
describe(departures) := concat(", and ", {$"{verb} {text.join(names)}" |
	some verb, names in index.group({[_verbs[departure.how], departure.pool.name] | some departure in departures})
})

_verbs := {"removed": "removes", "shrunk": "shrinks", "rebuilt": "rebuilds"}

# place gives the fields of a finding that lead to its line.
place(departures) := {"attribute": first.attribute, "item": first.key, "clusters": {first.cluster}} if first := min(departures)

# touch_no_node is true where a change is known to take no node, so that nothing inside a cluster need be read.
touch_no_node(change) if {
	not may_have_unknown_users(change)
	every departure in of(change) {
		nodes.has_none(departure.cluster.id)
	}
}

# may_have_unknown_users is true for an edited machine config whose pools Rancher did not list, and likewise for a server.
may_have_unknown_users(change) if {
	change.type == "rancher2_machine_config_v2"
	count(rebuilds.real_edits(change)) > 0
	not live.whole("provisioning_clusters")
}

may_have_unknown_users(change) if {
	not change.type
	not live.whole("nodes")
}

# unplaced is the unverified check for a pool of which the cluster shows no node, although it shows others.
unplaced(change) := {result.advisory(change, "unreadable", reason) |
	some departure in of(change)
	count(nodes.of(departure.cluster.id)) > 0
	count(nodes.in_pool(departure.cluster, departure.key)) == 0
	reason := $"none of the cluster's nodes can be traced to {departure.pool.name}, so what runs there is not known"
}

_by_change := index.group(_of_pools | _of_servers)

_of_pools contains [result.ref(change), departure] if {
	some change in input.selected
	not cascade.with_cluster(change)
	some departure in (_removals(change) | _rebuilds(change))
}

_of_servers contains [result.ref(server), _whole_pool(cluster, server.node, {"name": name}, "removed", "")] if {
	some key, removed in servers.removed
	some cluster in servers.refs(key)
	some server in removed
	server.node != ""
	name := $"node {server.node}"
}

_by_cluster := index.group({[departure.cluster.id, departure] |
	some departures in _by_change
	some departure in departures
})

_removals(change) := {_removal(_cluster_of(change), pools.attribute(change), both, removal) |
	both := pools.sides(change)
	some removal in pools.removals(both)
	not rebuilds.by_cluster(change)[removal.key]
}

_cluster_of(change) := clusters.with_id(change.cluster) if {
	change.type == "rancher2_node_pool"
} else := clusters.of_change(change)

_removal(cluster, attribute, _, removal) := _whole_pool(cluster, removal.key, removal.pool, "removed", attribute) if removal.left == 0

_removal(cluster, attribute, both, removal) := {
	"cluster": cluster, "key": removal.key, "pool": both.after[removal.key], "how": "shrunk", "attribute": attribute,
	"gone": oldest, "doubtful": undecided, "chosen": lost - count(oldest),
} if {
	removal.left > 0
	members := nodes.in_pool(cluster, removal.key)

	# A machine that has no node yet is the first to go.
	lost := max([0, min([removal.lost, count(members) - removal.left])])
	ages := _ages(cluster.id, removal.pool, members)
	oldest := {name |
		some name, born in ages
		_count_after(ages, born) >= count(members) - lost
	}
	youngest := {name |
		some name, born in ages
		_count_before(ages, born) >= lost
	}
	undecided := {name |
		lost > count(oldest)
		some name in ((members - oldest) - youngest)
	}
}

# Rancher removes the oldest machines of an RKE2 or K3s pool, but before those any that is not healthy.
_ages(cluster, pool, members) := {name: time.parse_rfc3339_ns(nodes.of(cluster)[name].metadata.creationTimestamp) |
	pool.kind
	not _has_sick_node(cluster, members)
	some name in members
}

_has_sick_node(cluster, members) if {
	some name in members
	some taint in value.items(nodes.of(cluster)[name], ["spec", "taints"])
	taint.key in {"node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"}
}

# Machines that are made together join in any order, so only an hour between two nodes shows which machine is older.
_hour := time.parse_duration_ns("1h")

_count_after(ages, born) := count([other |
	some other in ages
	other > born + _hour
])

_count_before(ages, born) := count([other |
	some other in ages
	other < born - _hour
])

_rebuilds(change) := {_whole_pool(pool.cluster, pool.key, pool, "rebuilt", min(rebuilds.real_edits(change))) |
	some pool in rebuilds.by_config(change)
} if {
	change.type == "rancher2_machine_config_v2"
} else := {_whole_pool(clusters.of_change(change), key, pool.old, "rebuilt", pools.attribute(change)) |
	some key, pool in rebuilds.by_cluster(change)
}

_whole_pool(cluster, key, pool, how, attribute) := {
	"cluster": cluster, "key": key, "pool": pool, "how": how, "attribute": attribute,
	"gone": nodes.in_pool(cluster, key), "doubtful": set(), "chosen": 0,
}
