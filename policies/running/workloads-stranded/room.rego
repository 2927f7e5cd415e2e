# Compares what pods request with the room on the hosts that suit them. Amounts of cpu are in millicores.
package cattleguard.rules["workloads-stranded"].room

import data.cattleguard.lib.departures
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.nodes
import data.cattleguard.lib.quantity
import data.cattleguard.lib.summaries
import data.cattleguard.rules["workloads-stranded"].hosts
import data.cattleguard.rules["workloads-stranded"].newcomers

# shortages name each `resource` that is too scarce for the workloads which have pods on the leaving nodes, and say `why`.
shortages(cluster, leaving) := {{"resource": resource, "why": _shortage(cluster, suiting, resource, displaced)} |
	some suiting, demands in _demands(cluster)
	displaced := [demand |
		some demand in demands
		count(demand.nodes & leaving) > 0
	]
	some resource in {name |
		some demand in displaced
		some name, _ in demand.requests
	}
}

# _demands groups the workloads by the hosts that suit them.
_demands(cluster) := {suiting: demands |
	some suiting, alike in index.group({[hosts.suiting(cluster, wanted), wanted] | some wanted, _ in _by_needs(cluster)})
	count(suiting) > 0

	# A pod that stays on a node which no longer suits it takes no room from these hosts.
	counted := suiting | departures.gone(departures.from(cluster))
	demands := [_demand(hosts.movable(cluster)[id], counted) |
		some wanted in alike
		some id in _by_needs(cluster)[wanted]
	]
}

# A job's pods end, so they need no lasting room.
_by_needs(cluster) := index.group({[hosts.needs(workload), id] |
	some id, workload in hosts.movable(cluster)
	not workload.kind in {"Job", "CronJob"}
})

_demand(workload, counted) := {
	"name": concat("/", [workload.namespace, workload.name]), "requests": workload.requests, "nodes": object.keys(workload.nodes),
	"pods": sum([pods | some pods in object.filter(workload.nodes, counted)]),
}

# It is undefined if the room on one of the hosts is not known.
_shortage(cluster, suiting, resource, displaced) := _one_pod_too_large(cluster, rooms, resource, displaced) if {
	rooms := _rooms(cluster, suiting, resource)
	_one_pod_too_large(cluster, rooms, resource, displaced)
} else := $"{whose} request {_show(resource, requested)}, and the nodes that suit them have room for {_show(resource, offered)}" if {
	offered := _total(cluster, _rooms(cluster, suiting, resource))
	competing := [[demand.pods * demand.requests[resource], demand.name] |
		some theirs, demands in _demands(cluster)
		count(theirs - suiting) == 0
		some demand in demands
		demand.requests[resource] > 0
	]
	requested := sum([amount | some [amount, _] in competing])
	requested > offered
	whose := $"the pods of {summaries.list([name | some [_, name] in array.reverse(sort(competing))])}"
}

_one_pod_too_large(cluster, rooms, resource, displaced) := why if {
	gone := departures.gone(departures.from(cluster))
	largest := max([amount | some amount in rooms])
	too_large := {[demand.requests[resource], demand.name] |
		some demand in displaced
		count(demand.nodes & gone) > 0
		demand.requests[resource] > largest
	}
	[amount, name] := max(too_large)
	why := $"a pod of {name} requests {_show(resource, amount)}, and no node that suits it has room for that"
}

# _rooms maps each host to the room on one of its machines.
_rooms(cluster, suiting, resource) := rooms if {
	rooms := {name: _room(cluster, name, resource) | some name in suiting}
	count(rooms) == count(suiting)
}

_room(cluster, name, resource) := max([0, _allocatable(cluster, name, resource) - taken]) if {
	nodes.of(cluster)[name]
	taken := sum([(workload.nodes[name] * workload.requests[resource]) | some workload in _bound(cluster)])
} else := max([_allocatable(cluster, model, resource) | some model in host.models]) if {
	host := newcomers.of(cluster)[name]
	count(host.models) > 0
} else := newcomers.of(cluster)[name].size[resource]

_bound(cluster) := [workload |
	some workload in live.inside("workloads", cluster)
	workload.kind in hosts.bound_kinds
]

_allocatable(cluster, name, "cpu") := quantity.amount(nodes.of(cluster)[name].status.allocatable.cpu)

_allocatable(cluster, name, resource) := quantity.amount(object.get(nodes.of(cluster)[name].status.allocatable, resource, "0")) / 1000 if {
	resource != "cpu"
}

# Where only some of a pool's machines go, the smallest are taken to.
_total(cluster, rooms) := sum(offered) - sum(lost) if {
	offered := [(amount * object.get(newcomers.of(cluster), [name, "count"], 1)) | some name, amount in rooms]
	lost := [amount |
		some departure in departures.from(cluster)
		among_these := departure.chosen - count(departure.doubtful - object.keys(rooms))
		some amount in array.slice(sort([rooms[name] | some name in departure.doubtful]), 0, among_these)
	]
}

_show("cpu", amount) := $"{round(amount / 10) / 100} CPUs"

_show(resource, amount) := $"{round(amount / 10737418.24) / 100} GiB of {resource}" if regex.match(_in_bytes, resource)

_show(resource, amount) := $"{amount} {resource}" if {
	resource != "cpu"
	not regex.match(_in_bytes, resource)
}

_in_bytes := `^(memory|ephemeral-storage|hugepages-.+)$`
