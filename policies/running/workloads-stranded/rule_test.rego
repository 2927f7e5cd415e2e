package cattleguard.rules["workloads-stranded_test"]

import data.cattleguard.lib.fixture
import data.cattleguard.lib.node_fixture as prod

_web(quantity) := prod.pool("web", quantity, {})

_gpu(name, more) := prod.pool(name, 1, object.union({"machine_labels": {"gpu": "true"}}, more))

_nodes := object.union(
	prod.nodes(["web-1", "web-2"]),
	prod.node("gpu-1", {"metadata": {"labels": {"gpu": "true", "found": "yes"}}, "status": {"allocatable": {"nvidia.com/gpu": "1"}}}),
)

_becomes(pools, nodes, workloads) := prod.plan(
	[prod.pools_edit([_web(2), _gpu("gpu", {})], pools)],
	{"cluster_nodes": object.union(_nodes, nodes), "workloads": workloads},
)

_trainer(more) := prod.workload("Deployment", "trainer", {"gpu-1": 1}, more)

_needs_gpu := _trainer({"nodeSelector": {"gpu": "true"}})

_taint := {"key": "team", "value": "a", "effect": "NoSchedule"}

_tainted(taint) := {name: {"spec": {"taints": [taint]}} | some name in ["web-1", "web-2"]}

# Each of the three nodes has 4 CPUs.
_api(millicores) := prod.workload("Deployment", "api", {"web-1": 2, "web-2": 2, "gpu-1": 2}, {"requests": {"cpu": millicores}})

_rebuilt(edits, workloads) := prod.rebuilt([_web(2)], edits, {"cluster_nodes": prod.nodes(["web-1", "web-2"]), "workloads": workloads})

_pinned := prod.workload("Deployment", "vpn", {"web-1": 1}, {"nodeSelector": {"kubernetes.io/hostname": "web-1"}})

_autoscaler := prod.workload("Deployment", "cluster-autoscaler", {"web-1": 1}, {})

_search := prod.workload("StatefulSet", "search", {"web-1": 2, "web-2": 2}, {"requests": {"memory": 5368709120}})

cases["only the pool that goes has the label"] := {
	"input": _becomes([_web(2)], {}, _needs_gpu),
	"want": [["warning", "no node is left for trainer", "Deployment shop/trainer needs a node with gpu=true, and none is left"]],
}

cases["a node affinity asks for it"] := {
	"input": _becomes([_web(2)], {}, _trainer({"nodeAffinity": [{"matchExpressions": [{"key": "gpu", "operator": "Exists"}]}]})),
	"want": [["warning", "gpu Exists"]],
}

cases["the new pool lacks the label"] := {
	"input": _becomes([_web(2), prod.pool("next", 1, {})], {}, _needs_gpu),
	"want": [["warning", "gpu=true"]],
}

cases["the new pool has a taint"] := {
	"input": _becomes([_web(2), _gpu("next", {"taints": [_taint]})], {}, _needs_gpu),
	"want": [["warning", "does not tolerate taint team=a:NoSchedule"]],
}

cases["the nodes that stay have one"] := {
	"input": _becomes([_web(2)], _tainted(_taint), _trainer({"tolerations": [{"key": "team", "value": "b"}]})),
	"want": [["warning", "does not tolerate"]],
}

cases["a workload names a machine that is rebuilt"] := {
	"input": _rebuilt({"ami": "ami-2"}, _pinned),
	"want": [["warning", "rebuilds pool web", "kubernetes.io/hostname=web-1"]],
}

cases["an RKE1 node pool is deleted"] := {
	"input": prod.node_pool_deleted({}, {"cluster_nodes": _nodes, "workloads": _pinned}),
	"want": [["warning", "shop/vpn"]],
}

cases["another provider deletes the node's server"] := {
	"input": prod.servers([["delete", "gpu-1"]], {"cluster_nodes": _nodes, "workloads": _needs_gpu}),
	"want": [["warning", "removes node gpu-1", "gpu=true"]],
}

cases["the requests exceed what stays"] := {
	"input": _becomes([_web(2)], {}, _api(1500)),
	"want": [["warning", "too little cpu is left", "the pods of shop/api request 9 CPUs, and the nodes that suit them have room for 8 CPUs"]],
}

cases["a DaemonSet takes its share of each node"] := {
	"input": _becomes([_web(2)], {}, object.union(
		_api(1250),
		prod.workload("DaemonSet", "logs", {"web-1": 1, "web-2": 1, "gpu-1": 1}, {"requests": {"cpu": 500}}),
	)),
	"want": [["warning", "request 7.5 CPUs", "room for 7 CPUs"]],
}

cases["a pool shrinks too far, whichever machine goes"] := {
	"input": _becomes([_web(1), _gpu("gpu", {})], {}, _api(1500)),
	"want": [["warning", "shrinks pool web", "room for 8 CPUs"]],
}

cases["no other node has a GPU"] := {
	"input": _becomes([_web(2)], {}, _trainer({"requests": {"nvidia.com/gpu": 1}})),
	"want": [["warning", "a pod of shop/trainer requests 1 nvidia.com/gpu"]],
}

cases["the machines are rebuilt smaller"] := {
	"input": _rebuilt({"instance_type": "m5.large"}, _search),
	"want": [["warning", "request 20 GiB of memory", "room for 16 GiB of memory"]],
}

cases["a smaller pool of the same machines takes over"] := {
	"input": _becomes([object.union(_web(1), {"name": "next"}), _gpu("gpu", {})], {}, _api(1500)),
	"want": [["warning", "room for 8 CPUs"]],
}

cases[name] := {"input": given, "want": []} if some name, given in _quiet

_quiet := {
	"the server is replaced": prod.servers([["replace", "gpu-1"]], {"cluster_nodes": _nodes, "workloads": _needs_gpu}),
	"a new server may join": fixture.with_facts(
		prod.servers([["delete", "gpu-1"]], {"cluster_nodes": _nodes, "workloads": _needs_gpu}),
		{"other_creations": ["aws_instance"]},
	),
	"the requests fit": _becomes([_web(2)], {}, _api(1250)),
	"the other pool grows": _becomes([_web(3)], {}, _api(1500)),
	"a new pool's size is not known": _becomes([_web(2), prod.pool("next", 1, {})], {}, _api(1500)),
	"a new pool has the label": _becomes([_web(2), _gpu("next", {})], {}, _needs_gpu),
	"a new pool's labels are not known": _becomes([_web(2), _gpu("next", {"machine_labels": "(unknown)"})], {}, _needs_gpu),
	"a pool that stays gets the label": _becomes([prod.pool("web", 2, {"machine_labels": {"gpu": "true"}})], {}, _needs_gpu),
	"no pool sets the label, so a new machine may get it": _becomes(
		[_web(2), prod.pool("next", 1, {})], {},
		_trainer({"nodeSelector": {"found": "yes"}}),
	),
	"another term of the affinity holds": _becomes([_web(2)], {}, _trainer({"nodeAffinity": [
		{"matchExpressions": [{"key": "gpu", "operator": "Exists"}]},
		{"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["web-1"]}]},
	]})),
	"no node suited the workload before": _becomes([_web(2)], {}, _trainer({"nodeSelector": {"gpu": "false"}})),
	"the taint is tolerated": _becomes([_web(2)], _tainted(_taint), _trainer({"tolerations": [{"operator": "Exists"}]})),
	"the other nodes are only cordoned": _becomes(
		[_web(2)], _tainted({"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}),
		_trainer({}),
	),
	"a DaemonSet's pod goes with its node": _becomes(
		[_web(2)], {},
		prod.workload("DaemonSet", "driver", {"gpu-1": 1}, {"nodeSelector": {"gpu": "true"}}),
	),
	"an autoscaler runs": _becomes([_web(2)], {}, object.union(_api(1500), _autoscaler)),
	"the machines are rebuilt larger": _rebuilt({"instance_type": "r6i.xlarge"}, _search),
	"they are rebuilt with a new image": _rebuilt({"ami": "ami-2"}, _search),
	"no worker is left, which another rule reports": _becomes([], {}, _needs_gpu),
	"an EKS group takes over, whose labels are not known": prod.plan(
		[fixture.update(
			"rancher2_cluster.eks",
			{"id": "c-1", "name": "eks", "eks_config_v2": [{"node_groups": [{"name": "old", "desired_size": 1}]}]},
			{"eks_config_v2": [{"node_groups": [{"name": "new", "desired_size": 1}]}]},
		)],
		{
			"cluster_nodes": prod.node("gpu-1", {"metadata": {"labels": {"eks.amazonaws.com/nodegroup": "old", "gpu": "true"}}}),
			"workloads": _needs_gpu,
		},
	),
}
