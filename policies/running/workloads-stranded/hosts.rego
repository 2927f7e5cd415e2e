# Says which nodes suit a workload once the run is applied.
#
# A host is a node that may stay, or the machines that one pool gains. It has `labels` and `taints`. Of new machines,
# only the labels whose keys are `settled` are known.
package cattleguard.rules["workloads-stranded"].hosts

import data.cattleguard.lib.departures
import data.cattleguard.lib.live
import data.cattleguard.lib.nodes
import data.cattleguard.lib.selectors
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.rules["workloads-stranded"].newcomers

# movable maps ids to the workloads whose pods start again on another node.
movable(cluster) := {id: workload |
	some id, workload in live.inside("workloads", cluster)
	not workload.kind in bound_kinds
}

# The pods of these kinds go with their node. An InstanceManager is Longhorn's.
bound_kinds := {"DaemonSet", "InstanceManager", "Pod", "StaticPod"}

# needs is all that decides which hosts suit a workload. Most workloads have the same, which is then worked out once.
needs(workload) := object.filter(workload, ["nodeSelector", "nodeAffinity", "tolerations"])

# suiting names the hosts that have the labels, and no taint that keeps the pods off.
suiting(cluster, wanted) := {name |
	some name, host in _later(cluster)
	_suits(host, wanted)
}

# obstacle says why no host suits. It is undefined if one does, or if the nodes that go did not suit either.
obstacle(cluster, wanted, gone) := _why_not(_later(cluster), wanted) if {
	count(suiting(cluster, wanted)) == 0
	_suited_before(cluster, wanted, gone)
}

_suited_before(cluster, wanted, gone) if {
	some name in gone
	_suits(_as_host(nodes.of(cluster)[name]), wanted)
}

_later(cluster) := object.union(staying, newcomers.of(cluster)) if {
	gone := departures.gone(departures.from(cluster))
	staying := {name: _as_host(node) | some name, node in object.remove(nodes.of(cluster), gone)}
}

_as_host(node) := {"labels": nodes.labels(node), "taints": value.items(node, ["spec", "taints"])}

_suits(host, wanted) if {
	_has_labels(host, wanted)
	count(_untolerated(host, wanted)) == 0
}

_has_labels(host, wanted) if {
	some requirements in _alternatives(wanted)
	every requirement in requirements {
		_may_hold(requirement, host)
	}
}

# A node must meet the node selector, and one term of the node affinity.
_alternatives(wanted) := [array.concat(selectors.exactly(value.fields(wanted, "nodeSelector")), selectors.of_term(term)) |
	some term in object.get(wanted, "nodeAffinity", [{}])
]

_may_hold(requirement, host) if selectors.holds(requirement, host.labels)

_may_hold(requirement, host) if count(host.settled & {requirement.key}) == 0

_untolerated(host, wanted) := {taint |
	some taint in host.taints
	taint.effect in {"NoSchedule", "NoExecute"}
	not regex.match(_passing_taints, taint.key)
	not _is_tolerated(taint, value.items(wanted, "tolerations"))
}

# These say what state a node is in for now, such as cordoned or not ready.
_passing_taints := `^node\.(cloudprovider\.)?kubernetes\.io/|^node\.cilium\.io/|^node\.cluster\.x-k8s\.io/`

_is_tolerated(taint, tolerations) if {
	some toleration in tolerations
	value.text(toleration, "key") in {"", taint.key}
	value.text(toleration, "effect") in {"", taint.effect}
	_accepts_value(toleration, value.text(taint, "value"))
}

_accepts_value(toleration, _) if toleration.operator in {"Exists", "Gt", "Lt"}

_accepts_value(toleration, found) if value.text(toleration, "value") == found

_why_not(left, wanted) := $"does not tolerate {text.named("taint", taints)}, and every node that is left for it is tainted" if {
	taints := {_describe(taint) |
		some host in left
		_has_labels(host, wanted)
		some taint in _untolerated(host, wanted)
	}
	count(taints) > 0
} else := $"needs a node with {text.join(_lacking(left, wanted))}, and none is left"

_describe(taint) := $"{trim_suffix($"{taint.key}={value.text(taint, "value")}", "=")}:{taint.effect}"

# Where each label is still on some node, it is their combination that is lost.
_lacking(left, wanted) := {selectors.describe(requirement) | some requirement in value.first([sort(unmet), sort(asked)])} if {
	asked := {requirement |
		some requirements in _alternatives(wanted)
		some requirement in requirements
	}
	count(asked) > 0
	met := {requirement |
		some requirement in asked
		some host in left
		_may_hold(requirement, host)
	}
	unmet := asked - met
} else := {"room for it"}
