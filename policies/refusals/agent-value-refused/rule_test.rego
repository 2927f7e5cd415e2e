package cattleguard.rules["agent-value-refused_test"]

import data.cattleguard.lib.fixture

_live(enabled) := {"features": {"cluster-agent-scheduling-customization": {"status": {"default": enabled}}}}

_plan(changes, enabled) := object.union(fixture.plan(changes, _live(enabled)), {"server": {"version": "v2.13.0"}})

_change(before, edits) := fixture.update("rancher2_cluster_v2.a", object.union({"id": "fleet-default/prod", "name": "prod"}, before), edits)

_edit(before, edits) := _plan([_change(before, edits)], true)

_imported(values) := _plan([fixture.create("rancher2_cluster.a", object.union({"name": "edge"}, values))], false)

_agent(values) := {"cluster_agent_deployment_customization": [values]}

_budget(values) := _agent({"scheduling_customization": [{"pod_disruption_budget": [values]}]})

_feature := fixture.create("rancher2_feature.a", {"name": "cluster-agent-scheduling-customization", "value": true})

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

cases["an affinity is YAML"] := {
	"input": _imported(_agent({"override_affinity": "nodeAffinity: {}"})),
	"want": [["error", "is not JSON"]],
}

cases["an imported cluster's agent asks for cores"] := {
	"input": _imported(_agent({"override_resource_requirements": [{"cpu_request": "2 cores"}]})),
	"want": [["error", "2 cores"]],
}

cases["an imported cluster has a budget while the feature is off"] := {
	"input": _imported(_budget({"min_available": "1"})),
	"want": [["error", "which is off"]],
}

cases["an imported cluster's tolerations are not checked"] := {
	"input": _imported(_agent({"append_tolerations": [{"key": "infra=true"}, {"key": ""}]})),
	"want": [],
}

_fleet(version, scheduling, enabled) := object.union(
	_plan([_change({}, {"fleet_agent_deployment_customization": [{"scheduling_customization": [scheduling]}]})], enabled),
	{"server": {"version": version}},
)

_one_available := {"pod_disruption_budget": [{"min_available": "1"}]}

cases["Fleet's agent needs the feature too"] := {
	"input": _fleet("v2.14.0", _one_available, false),
	"want": [[
		"error", "refused: the Fleet agent's budget and priority need a feature which is off",
		"the Fleet agent's budget and priority",
	]],
}

cases["Fleet's budget has both limits"] := {
	"input": _fleet("v2.14.0", {"pod_disruption_budget": [{"min_available": "1", "max_unavailable": "1"}]}, true),
	"want": [["error", "the Fleet agent's budget needs exactly one"]],
}

cases["Fleet's priority has an unknown policy"] := {
	"input": _fleet("v2.15.0", {"priority_class": [{"value": 10, "preemption_policy": "never"}]}, true),
	"want": [["error", "PreemptLowerPriority"]],
}

cases["Fleet's budget is sound"] := {"input": _fleet("v2.14.0", _one_available, true), "want": []}

cases["an older server does not check Fleet's budget"] := {"input": _fleet("v2.13.0", _one_available, false), "want": []}
