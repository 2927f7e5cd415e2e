# Finds the disruption budgets under which Kubernetes evicts no pod, however healthy the pods are.
package cattleguard.rules["drain-blocked"].budgets

import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.selectors
import data.cattleguard.lib.text
import data.cattleguard.lib.value

obstacles(cluster) := _too_strict(cluster) | _overlapping(cluster)

_too_strict(cluster) := {{"id": id, "name": name, "nodes": _evicted_from(pods), "why": why, "fix": fix} |
	fix := "Before the apply, let each of these budgets allow one eviction, or give its workload another replica."
	some id, pods in index.group(_selections(cluster))
	budget := live.inside("disruption_budgets", cluster)[id]
	not _is_lifted_by_its_operator(budget)
	fault := _why_never(budget, pods)
	why := $"budget {id} {fault}"
	name := $"budget {budget.metadata.name}"
}

_overlapping(cluster) := {{"id": ids, "name": name, "nodes": _evicted_from({pods}), "why": why, "fix": fix} |
	fix := "Before the apply, narrow the budgets' selectors, so that no pod is under two."
	some pods, ids in index.group({[pods, id] | some [id, pods] in _selections(cluster)})
	count(ids) > 1
	name := $"the budgets of {pods.name}"
	why := $"{text.named("budget", ids)} select the same pods of {pods.kind} {pods.name}, and Kubernetes evicts no pod that has two"
}

# _selections pairs each budget's id with the groups of pods that it selects.
_selections(cluster) := {[id, pods] |
	some id, budget in live.inside("disruption_budgets", cluster)
	some pods in _pods_by_namespace(cluster)[budget.metadata.namespace]
	selectors.selects(budget.spec.selector, pods.labels)
}

_pods_by_namespace(cluster) := index.group({[workload.namespace, pods] |
	guarded := {budget.metadata.namespace | some budget in live.inside("disruption_budgets", cluster)}
	some workload in live.inside("workloads", cluster)
	workload.namespace in guarded
	some group in workload.labelled
	pods := {"kind": workload.kind, "name": workload.name, "labels": value.fields(group, "labels"), "nodes": group.nodes}
})

# A drain leaves the pods of DaemonSets and static pods alone, and a job's pod ends by itself.
_evicted_from(groups) := {node |
	some pods in groups
	not pods.kind in {"DaemonSet", "StaticPod", "Job", "CronJob"}
	some node, _ in pods.nodes
}

_why_never(budget, groups) := $"has maxUnavailable {budget.spec.maxUnavailable}" if {
	budget.spec.maxUnavailable in {0, "0%"}
} else := "sets neither minAvailable nor maxUnavailable, and then allows no eviction" if {
	count(object.filter(budget.spec, ["minAvailable", "maxUnavailable"])) == 0
} else := $"needs the number of its pods' replicas, and {_without_replicas(groups)} has none" if {
	not is_number(object.get(budget.spec, "minAvailable", null))
	_without_replicas(groups)
} else := $"has minAvailable {budget.spec.minAvailable}, which takes all of its {text.plural(total, "pod")}" if {
	running := sum([number |
		some pods in groups
		some number in pods.nodes
	])
	total := max([running, object.get(budget, ["status", "expectedPods"], 0)])
	_pods_meant(budget.spec.minAvailable, total) >= total
}

_pods_meant(limit, _) := limit if is_number(limit)

_pods_meant(limit, total) := ceil((to_number(percent) * total) / 100) if {
	is_string(limit)
	[_, percent] := regex.find_all_string_submatch_n(`^0*(\d+)%$`, limit, 1)[0]
}

# One DaemonSet makes the budget fail. Bare pods are only left out of its count, which matters if it has no others.
_without_replicas(groups) := $"DaemonSet {min(names)}" if {
	names := {pods.name |
		some pods in groups
		pods.kind == "DaemonSet"
	}
	count(names) > 0
} else := "a pod with no controller" if {
	{pods.kind | some pods in groups} == {"Pod"}
}

_is_lifted_by_its_operator(budget) if {
	some key, wanted in budget.spec.selector.matchLabels
	regex.match(_operators_pods, $"{key}={wanted}")
}

_operators_pods := concat("|", [
	`^longhorn\.io/component=`, `^app=rook-ceph-osd$`, `^kubevirt\.io/created-by=`,
	`^cnpg\.io/cluster=`, `^spilo-role=`, `^elasticsearch\.k8s\.elastic\.co/cluster-name=`,
])
