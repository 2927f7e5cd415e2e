# METADATA
# title: Rancher refuses the settings of a cluster's agents
# description: |
#   In `cluster_agent_deployment_customization` and `fleet_agent_deployment_customization`, the apply fails on:
#
#   - a request or limit that is no quantity, and an `override_affinity` that is not JSON;
#   - a budget or priority that is malformed, or that is set while its feature is off. Fleet's agent has them from Rancher 2.14;
#   - in a `rancher2_cluster_v2`, a toleration or affinity key that is no label name.
#
#   Each check applies from the version of Rancher that has it.
# custom:
#   fix: Use the form that the finding gives.
#   basis: Recorded on a real server, with the feature off. A malformed budget or priority, and Fleet's, rest on reading source.
#   limits: Of an affinity, only the keys are checked. Offline, Rancher's version is taken from the provider's.
#   supersedes: [machines-rebuilt, cluster-role-lost, upgrade-at-risk]
#   triggers:
#     - types: [rancher2_cluster, rancher2_cluster_v2]
#       actions: [create, replace]
#       has: [cluster_agent_deployment_customization, fleet_agent_deployment_customization]
#       lookups: [features]
#       advisory: true
#     - types: [rancher2_cluster, rancher2_cluster_v2]
#       actions: [update]
#       changed: [cluster_agent_deployment_customization, fleet_agent_deployment_customization]
#       reads: []
#       lookups: [features]
#       advisory: true
package cattleguard.rules["agent-value-refused"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.formats
import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains refusal.error(change, problem) if {
	some change in input.selected
	some problem in formats.problems(change, _rows)
}

findings contains refusal.error(change, refusal.problem(attribute, why, "Write it with jsonencode().", "not JSON")) if {
	some change in input.selected
	some attribute in _affinities
	some written in refusal.new_values(change, attribute)
	not json.is_valid(written)
	why := $"{attribute} is not JSON"
}

findings contains refusal.error(change, problem) if {
	some change in input.selected
	some agent in _scheduled_agents(change)
	some problem in formats.problems(change, _scheduling_rows(agent))
}

# The feature is one cause, however many agents need it.
findings contains refusal.error(change, _feature_problem(min(agents))) if {
	some change in input.selected
	agents := _scheduled_agents(change)
	count(agents) > 0
}

findings contains refusal.error(change, _budget_problem(change, agent)) if {
	some change in input.selected
	some agent in _scheduled_agents(change)
}

findings contains refusal.error(change, problem) if {
	some change in _checked_for_keys
	some problem in formats.problems(change, [{"attribute": $"{agent}.append_tolerations.key", "format": "label key"} | some agent in _agents])
}

findings contains refusal.error(change, refusal.problem(attribute, why, $"Use {formats.wants("label key")}.", key)) if {
	some change in _checked_for_keys
	some attribute in _affinities
	some written in refusal.new_values(change, attribute)
	some key in _selector_keys(written)
	not formats.fits("label key", key)
	why := $"{text.quote(key)} is not valid as a key in {attribute}"
}

# Kubernetes takes a toleration with no key for "every taint", and Rancher does not.
findings contains refusal.error(change, refusal.problem(attribute, $"{attribute} has an empty key", "Name the taint's key.", "")) if {
	some change in _checked_for_keys
	some agent in _agents
	attribute := $"{agent}.append_tolerations"
	some toleration in refusal.new_values(change, attribute)
	toleration.key == ""
}

decided contains result.ref(change) if {
	some change in input.selected
	count(_scheduled_agents(change)) == 0
}

_checked_for_keys := [change |
	some change in input.selected
	change.type == "rancher2_cluster_v2"
	refusal.since(change, [2, 9, 1])
]

_agents := ["cluster_agent_deployment_customization", "fleet_agent_deployment_customization"]

_affinities := [$"{agent}.override_affinity" | some agent in _agents]

_agent_names := {"cluster_agent_deployment_customization": "the agent", "fleet_agent_deployment_customization": "the Fleet agent"}

_scheduling(agent) := $"{agent}.scheduling_customization"

_rows := [{"attribute": $"{agent}.override_resource_requirements", "values": true, "format": "quantity"} | some agent in _agents]

_scheduling_rows(agent) := [
	{"attribute": $"{_scheduling(agent)}.pod_disruption_budget.min_available", "format": "count or share"},
	{"attribute": $"{_scheduling(agent)}.pod_disruption_budget.max_unavailable", "format": "count or share"},
	{"attribute": $"{_scheduling(agent)}.priority_class.value", "format": "priority"},
	{"attribute": $"{_scheduling(agent)}.priority_class.preemption_policy", "format": "preemption"},
]

_selector_keys(affinity) := {key |
	json.is_valid(affinity)
	walk(json.unmarshal(affinity), [path, key])
	array.reverse(path)[0] == "key"
}

# _scheduled_agents are those that get a new budget or priority which the server checks.
_scheduled_agents(change) := {agent |
	some agent in _agents
	_checks_scheduling(change, agent)
	some part in ["pod_disruption_budget", "priority_class"]
	count(refusal.new_values(change, $"{_scheduling(agent)}.{part}")) > 0
}

_checks_scheduling(change, "cluster_agent_deployment_customization") if refusal.since(change, [2, 11])

_checks_scheduling(_, "fleet_agent_deployment_customization") if not refusal.server_is_before([2, 14])

_feature := "cluster-agent-scheduling-customization"

_feature_problem(agent) := refusal.problem(_scheduling(agent), why, $"Turn on {_feature} first, with a rancher2_feature.", "feature") if {
	_feature_is_off
	why := $"{_agent_names[agent]}'s budget and priority need a feature which is off"
}

_budget_problem(change, agent) := refusal.in_brief(problem, $"{_agent_names[agent]}'s budget needs exactly one limit") if {
	some budget in refusal.new_values(change, $"{_scheduling(agent)}.pod_disruption_budget")
	_is_ambiguous(value.text(budget, "min_available"), value.text(budget, "max_unavailable"))
	why := $"{_agent_names[agent]}'s budget needs exactly one of min_available and max_unavailable"
	problem := refusal.problem(_scheduling(agent), why, "Set one of the two, and leave the other out.", "budget")
}

_is_ambiguous(least, most) if [least, most] in {["", ""], ["0", "0"]}

_is_ambiguous(least, most) if count({least, most} & {"", "0", "(unknown)"}) == 0

_feature_is_off if {
	feature := live.items("features")[_feature]
	object.get(feature, "value", feature.status["default"]) == false
	not _feature_is_turned_on
}

_feature_is_turned_on if {
	some change in changes.written("rancher2_feature")
	change.after.name == _feature
	change.after.value != false
}
