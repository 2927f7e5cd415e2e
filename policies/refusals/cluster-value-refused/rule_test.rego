package cattleguard.rules["cluster-value-refused_test"]

import data.cattleguard.lib.fixture
import data.cattleguard.rules["cluster-value-refused"] as rule

test_cases[name] if {
	some name, case in cases
	found := rule.findings with input as case.input
	fixture.expect(found, case.want)
}

_on(version, given) := object.union(given, {"server": {"version": version}})

_prod := {"id": "fleet-default/prod", "name": "prod", "rke_config": [{"chart_values": ""}], "agent_env_vars": []}

_live(enabled) := {
	"provisioning_clusters": {"fleet-default/prod": {"spec": {"rkeConfig": {}}}, "fleet-default/edge": {"spec": {}}},
	"features": {"cluster-agent-scheduling-customization": {"status": {"default": enabled}}},
	"etcd_snapshots": {"fleet-default/prod-1": {"metadata": {"namespace": "fleet-default", "name": "prod-1"}}},
}

_plan(changes, enabled) := _on("v2.13.0", fixture.plan(changes, _live(enabled)))

_change(before, edits) := fixture.update("rancher2_cluster_v2.a", object.union(_prod, before), edits)

_edit(before, edits) := _plan([_change(before, edits)], true)

_new(values) := _plan([fixture.create("rancher2_cluster_v2.a", object.union(_prod, values))], true)

_config(values) := {"rke_config": [values]}

_workers(concurrency) := _edit({}, _config({"upgrade_strategy": [{"worker_concurrency": concurrency}]}))

_variable(name, value) := {"agent_env_vars": [{"name": name, "value": value}]}

_directories(values) := _config({"data_directories": [values]})

_agent(values) := {"cluster_agent_deployment_customization": [values]}

_budget(values) := _agent({"scheduling_customization": [{"pod_disruption_budget": [values]}]})

_restore(name) := _on("v2.14.0", _edit({}, _config({"etcd_snapshot_restore": [{"name": name, "restore_rke_config": "all"}]})))

_old_directory := _variable("CATTLE_AGENT_VAR_DIR", "/data")

_feature := fixture.create("rancher2_feature.a", {"name": "cluster-agent-scheduling-customization", "value": true})

cases["the name is reserved"] := {
	"input": _new({"name": "c-abcde"}),
	"want": [["error", "keeps the name"]],
}

cases["the version lacks its patch"] := {
	"input": _edit({}, {"kubernetes_version": "v1.33"}),
	"want": [["error", "whole version"]],
}

cases["an imported cluster is labelled"] := {
	"input": _edit({"id": "fleet-default/edge", "rke_config": []}, {"labels": {"a": "b"}}),
	"want": [["error", "is imported"]],
}

cases["a concurrency is a word"] := {
	"input": _workers("all"),
	"want": [["error", "percentage"]],
}

cases["two pools share a name"] := {
	"input": _edit({}, _config({"machine_pools": [{"name": "a"}, {"name": "b"}, {"name": "a"}]})),
	"want": [["error", "two pools are named a"]],
}

cases["a pool has no name"] := {
	"input": _edit({}, _config({"machine_pools": [{"name": ""}]})),
	"want": [["error", "empty name"]],
}

cases["an endpoint has only a CA"] := {
	"input": _edit({}, {"local_auth_endpoint": [{"enabled": true, "ca_certs": "pem", "fqdn": ""}]}),
	"want": [["error", "no fqdn"]],
}

cases["NO_PROXY has spaces"] := {
	"input": _edit({}, _variable("no_proxy", "a, b")),
	"want": [["error", "NO_PROXY"]],
}

cases["the agent's directory is added"] := {
	"input": _edit({}, _old_directory),
	"want": [["error", "CATTLE_AGENT_VAR_DIR"]],
}

cases["a directory ends in a slash"] := {
	"input": _new(_directories({"k8s_distro": "/data/"})),
	"want": [["error", "/data/"]],
}

cases["one directory is in another"] := {
	"input": _new(_directories({"k8s_distro": "/data", "provisioning": "/data/p"})),
	"want": [["error", "directly in it"]],
}

cases["a directory is set later"] := {
	"input": _edit({}, _directories({"k8s_distro": "/data"})),
	"want": [["error", "k8s_distro cannot be set"]],
}

cases["a toleration's key has a space"] := {
	"input": _edit({}, _agent({"append_tolerations": [{"key": "infra only"}]})),
	"want": [["error", "infra only"]],
}

cases["an affinity's key has a space"] := {
	"input": _edit({}, _agent({"override_affinity": `{"nodeAffinity": [{"key": "a b"}]}`})),
	"want": [["error", "\"a b\""]],
}

cases["the feature is off"] := {
	"input": _plan([_change({}, _budget({"min_available": "1"}))], false),
	"want": [["error", "which is off"]],
}

cases["a budget has both limits"] := {
	"input": _edit({}, _budget({"min_available": "1", "max_unavailable": "50%"})),
	"want": [["error", "exactly one"]],
}

cases["the snapshot does not exist"] := {
	"input": _restore("prod-2"),
	"want": [["error", "\"prod-1\""]],
}

cases["a new cluster is plain"] := {
	"input": _new({"kubernetes_version": "v1.33.5+rke2r1"}),
	"want": [],
}

cases["a custom cluster's state has no rke_config"] := {
	"input": _edit({"rke_config": []}, {"labels": {"a": "b"}}),
	"want": [],
}

cases["a concurrency is a share"] := {
	"input": _workers("10%"),
	"want": [],
}

cases["an old Rancher does not check concurrency"] := {
	"input": _on("v2.11.3", _workers("all")),
	"want": [],
}

cases["a concurrency is not known yet"] := {
	"input": _workers("(unknown)"),
	"want": [],
}

cases["a disabled endpoint has only a CA"] := {
	"input": _edit({}, {"local_auth_endpoint": [{"enabled": false, "ca_certs": "pem"}]}),
	"want": [],
}

cases["NO_PROXY had spaces before"] := {
	"input": _edit(_variable("NO_PROXY", "a, b"), _variable("NO_PROXY", "a, b, c")),
	"want": [],
}

cases["the agent's directory moves to its block"] := {
	"input": _edit(_old_directory, object.union({"agent_env_vars": []}, _directories({"system_agent": "/data"}))),
	"want": [],
}

cases["directories lie side by side"] := {
	"input": _new(_directories({"k8s_distro": "/data/rke2", "provisioning": "/data/p", "system_agent": ""})),
	"want": [],
}

cases["one directory is deep in another"] := {
	"input": _new(_directories({"k8s_distro": "/data", "provisioning": "/data/a/p"})),
	"want": [],
}

cases["a toleration is plain"] := {
	"input": _edit({}, _agent({"append_tolerations": [{"key": "node-role.kubernetes.io/infra"}]})),
	"want": [],
}

cases["the run turns the feature on"] := {
	"input": _plan([_change({}, _budget({"min_available": "1"})), _feature], false),
	"want": [],
}

cases["a budget is dropped while the feature is off"] := {
	"input": _plan([_change(_budget({"min_available": "1"}), _agent({}))], false),
	"want": [],
}

cases["a budget's other limit is zero"] := {
	"input": _edit({}, _budget({"min_available": "0", "max_unavailable": "50%"})),
	"want": [],
}

cases["the snapshot exists"] := {
	"input": _restore("prod-1"),
	"want": [],
}

cases["a toleration has no key"] := {
	"input": _edit({}, _agent({"append_tolerations": [{"key": "", "operator": "Exists"}]})),
	"want": [["error", "empty key"]],
}

cases["an agent's request is in GB"] := {
	"input": _edit({}, _agent({"override_resource_requirements": [{"memory_request": "2GB"}]})),
	"want": [["error", "2GB"]],
}

cases["an agent's request is a quantity"] := {
	"input": _edit({}, _agent({"override_resource_requirements": [{"memory_request": "2Gi", "cpu_limit": ""}]})),
	"want": [],
}
