package cattleguard.rules["drain-blocked_test"]

import data.cattleguard.lib.fixture
import data.cattleguard.lib.node_fixture as prod

_nodes := object.union(
	prod.nodes(["web-1", "web-2", "batch-1"]),
	prod.node("control-1", {"metadata": {"labels": {"node-role.kubernetes.io/control-plane": "true"}}}),
)

_budget(name, spec) := {$"shop/{name}": {
	"metadata": {"namespace": "shop", "name": name},
	"spec": object.union({"selector": {"matchLabels": {"app": "api"}}}, spec),
}}

_strict := _budget("api", {"maxUnavailable": 0})

_api(more) := prod.workload("Deployment", "api", {"web-1": 2, "web-2": 1}, more)

_inside(budgets, workloads) := {"cluster_nodes": _nodes, "disruption_budgets": budgets, "workloads": workloads}

_alone := {"cluster_nodes": prod.nodes(["web-1"])}

_guarded := _inside(_strict, _api({}))

_web(quantity, more) := prod.pool("web", quantity, object.union({"drain_before_delete": true}, more))

_batch := prod.pool("batch", 1, {"drain_before_delete": true})

_web_removed(more, inside) := prod.plan([prod.pools_edit([_web(2, more), _batch], [_batch])], inside)

_shrunk(inside) := prod.plan([prod.pools_edit([_web(2, {})], [_web(1, {})])], inside)

_under(budgets) := _web_removed({}, _inside(budgets, _api({})))

# These are the provider's defaults.
_options := {"enabled": true, "force": false, "ignore_daemon_sets": true, "delete_empty_dir_data": false, "disable_eviction": false}

_strategy(tier, options) := {"upgrade_strategy": [{$"{tier}_drain_options": [object.union(_options, options)]}]}

_upgraded(tier, options, inside) := prod.plan(
	[fixture.update("rancher2_cluster_v2.prod", prod.cluster(_strategy(tier, options)), {"kubernetes_version": "v1.32.9+rke2r1"})],
	inside,
)

_reconfigured(edits) := prod.plan(
	[fixture.update(
		"rancher2_cluster_v2.prod", prod.cluster(_strategy("worker", {})),
		{"rke_config": [object.union(_strategy("worker", {}), edits)]},
	)],
	_guarded,
)

_imported(strategy) := prod.plan(
	[fixture.update(
		"rancher2_cluster.edge",
		{"id": "c-1", "name": "edge", "k3s_config": [{"version": "v1.32.2+k3s1", "upgrade_strategy": [strategy]}]},
		{"k3s_config": [{"version": "v1.32.9+k3s1", "upgrade_strategy": [strategy]}]},
	)],
	_guarded,
)

cases["a pod is under two budgets"] := {
	"input": _under(object.union(
		_budget("api", {"maxUnavailable": 1}),
		{"shop/all": {"metadata": {"namespace": "shop", "name": "all"}, "spec": {"selector": {}, "maxUnavailable": 1}}},
	)),
	"want": [["warning", "budgets shop/all and shop/api select the same pods of Deployment api"]],
}

cases["a budget counts the replicas of a bare pod"] := {
	"input": _web_removed({}, _inside(_budget("api", {"maxUnavailable": 1}), prod.workload("Pod", "api", {"web-1": 1}, {}))),
	"want": [["warning", "a pod with no controller has none"]],
}

cases["the pool has a timeout"] := {
	"input": _web_removed({"node_drain_timeout": 300}, _guarded),
	"want": [["warning", "After the node_drain_timeout of 300 seconds"]],
}

cases["the pool is rebuilt"] := {
	"input": prod.rebuilt([_web(2, {})], {"ami": "ami-2"}, _guarded),
	"want": [["warning", "rancher2_machine_config_v2.web", "rebuilds", "never deleted"]],
}

cases["the pool shrinks, and each of its nodes has such a pod"] := {
	"input": _shrunk(_guarded),
	"want": [["warning", "will hang"]],
}

cases["only one of them has"] := {
	"input": _shrunk(_inside(_strict, prod.workload("Deployment", "api", {"web-1": 1}, {}))),
	"want": [["warning", "may hang"]],
}

cases["an RKE1 node pool is deleted"] := {
	"input": prod.node_pool_deleted({"drain_before_delete": true}, _guarded),
	"want": [["warning", "three minutes"]],
}

cases["an upgrade drains the workers"] := {
	"input": _upgraded("worker", {"timeout": 120, "force": true}, _guarded),
	"want": [["warning", "budget shop/api has maxUnavailable 0", "whatever the timeout"]],
}

cases["it deletes their pods outright"] := {
	"input": _upgraded("worker", {"disable_eviction": true}, _guarded),
	"want": [["note", "disable_eviction", "budget shop/api"]],
}

cases["a kubelet flag restarts the workers"] := {
	"input": _reconfigured({"machine_global_config": "kubelet-arg: [max-pods=250]"}),
	"want": [["warning", "will hang"]],
}

cases["a selector restarts some of them"] := {
	"input": _reconfigured({"machine_selector_config": [{
		"config": "kubelet-arg: [max-pods=250]",
		"machine_label_selector": [{"match_labels": {"size": "large"}}],
	}]}),
	"want": [["warning", "may hang"]],
}

cases["an imported cluster drains its workers"] := {
	"input": _imported({"drain_worker_nodes": true}),
	"want": [["warning", "cluster edge", "upgrade job"]],
}

cases[why] := {"input": _under(_budget("api", spec)), "want": [["warning", "will hang on budget api", why, "never deleted"]]} if {
	some why, spec in {
		"has maxUnavailable 0%": {"maxUnavailable": "0%"},
		"has minAvailable 3, which takes all of its 3 pods": {"minAvailable": 3},
		"has minAvailable 67%": {"minAvailable": "67%"},
		"sets neither": {},
	}
}

cases[option] := {
	"input": _upgraded("worker", {option: false, "disable_eviction": true}, _inside({}, workload)),
	"want": [["warning", $"and {option} is off", $"Set {option} = true"]],
} if {
	some option, workload in {
		"delete_empty_dir_data": _api({"emptyDir": true}),
		"force": prod.workload("Pod", "debug", {"web-1": 1}, {}),
		"ignore_daemon_sets": prod.workload("DaemonSet", "logs", {"web-1": 1}, {}),
	}
}

cases[name] := {"input": given, "want": []} if some name, given in _quiet

_quiet := {
	"one pod of three may go": _under(_budget("api", {"minAvailable": 2})),
	"66% of three is two": _under(_budget("api", {"minAvailable": "66%"})),
	"1% of three is one": _under(_budget("api", {"maxUnavailable": "1%"})),
	"a replica is only missing now": _under(object.union(
		_budget("api", {"minAvailable": "67%"}),
		{"shop/api": {"status": {"expectedPods": 4}}},
	)),
	"the budget selects other pods": _under(_budget("api", {"maxUnavailable": 0, "selector": {"matchLabels": {"app": "db"}}})),
	"it has no selector": _under(json.remove(_strict, [["shop/api", "spec", "selector"]])),
	"it is in another namespace": _web_removed({}, _inside(_strict, _api({"namespace": "mall"}))),
	"its pods are on other nodes": prod.plan([prod.pools_edit([_web(2, {}), _batch], [_web(2, {})])], _guarded),
	"they are a DaemonSet's": _web_removed({}, _inside(_strict, prod.workload("DaemonSet", "api", {"web-1": 1}, {}))),
	"Longhorn lifts its own budget": _web_removed({}, _inside(
		_budget("manager", {"minAvailable": 1, "selector": {"matchLabels": {"longhorn.io/component": "instance-manager"}}}),
		prod.workload("InstanceManager", "api", {"web-1": 1}, {"labelled": [{
			"labels": {"app": "api", "longhorn.io/component": "instance-manager"},
			"nodes": {"web-1": 1},
		}]}),
	)),
	"the pool is not drained": _web_removed({"drain_before_delete": false}, _guarded),
	"a deletion's drain takes an emptyDir": _web_removed({}, _inside({}, _api({"emptyDir": true}))),
	"the upgrade does not drain": _upgraded("worker", {"enabled": false}, _guarded),
	"it drains only the servers": _upgraded("control_plane", {}, _guarded),
	"it may delete the emptyDir": _upgraded("worker", {"delete_empty_dir_data": true}, _inside({}, _api({"emptyDir": true}))),
	"the cluster has one node": _upgraded("worker", {}, object.union(json.remove(_guarded, ["cluster_nodes"]), _alone)),
	"only the servers restart": _reconfigured({"machine_global_config": "tls-san: [api.example.test]"}),
	"an imported cluster drains only its servers": _imported({"drain_server_nodes": true, "drain_worker_nodes": false}),
}
