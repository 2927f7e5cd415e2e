# METADATA
# title: Rancher refuses a cluster's settings
# description: |
#   Rancher's webhook, or the schema of its clusters, refuses a `rancher2_cluster_v2` with:
#
#   - a reserved name, or a Kubernetes version that is not a whole version;
#   - a pool whose name is empty or repeated, or whose quantity is negative;
#   - a concurrency that is no number or percentage, or an endpoint with a CA and no name;
#   - a space in `NO_PROXY`, or a `CATTLE_AGENT_VAR_DIR` that is added, changed or dropped;
#   - data directories that are not clean absolute paths, that overlap, or that change after creation;
#   - a toleration or affinity key that is no label name, or an agent's request or limit that is no quantity;
#   - an agent's budget or priority that is malformed, or that is set while the feature is off;
#   - a restore from a snapshot that does not exist, from Rancher 2.14 on.
#
#   It also refuses any update of an imported cluster, since the provider always sends an RKE config.
#   Each check applies from the version of Rancher that has it.
# custom:
#   fix: Use the form that the finding gives.
#   basis: Recorded on a real server, but for the restore, which rests on reading the webhook's source.
#   limits: Offline, Rancher's version is taken from the provider's.
#   supersedes: [machines-rebuilt, cluster-role-lost, upgrade-at-risk]
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [create, update, replace], lookups: [provisioning_clusters], advisory: true}
#     - types: [rancher2_cluster_v2]
#       actions: [create, update, replace]
#       has: [cluster_agent_deployment_customization]
#       lookups: [features]
#       advisory: true
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.etcd_snapshot_restore]
#       reads: []
#       lookups: [etcd_snapshots]
#       advisory: true
package cattleguard.rules["cluster-value-refused"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.formats
import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains refusal.error(change, problem) if {
	some change in _clusters
	some problem in formats.problems(change, _rows)
}

findings contains refusal.error(change, _name_problem(change)) if some change in refusal.created(_type)

findings contains refusal.error(change, _import_problem(change)) if some change in _maybe_imported

findings contains refusal.error(change, _pool_problem(change)) if some change in _clusters

findings contains refusal.error(change, _endpoint_problem(change)) if some change in _clusters

findings contains refusal.error(change, _proxy_problem(change)) if some change in refusal.bringing(_type, "agent_env_vars")

findings contains refusal.error(change, _directory_problem(change)) if {
	some attribute in ["agent_env_vars", "rke_config.data_directories"]
	some change in refusal.bringing(_type, attribute)
}

findings contains refusal.error(change, _feature_problem) if some change in _with_scheduling

findings contains refusal.error(change, _budget_problem(change)) if some change in _with_scheduling

findings contains refusal.error(change, _restore_problem(change)) if some change in _checked_restores

findings contains refusal.error(change, refusal.problem(attribute, why, $"Use {formats.wants("label key")}.", key)) if {
	some agent in _agents
	some change in refusal.bringing(_type, agent)
	refusal.since(change, [2, 9, 1])
	attribute := $"{agent}.override_affinity"
	some written in refusal.new_values(change, attribute)
	some key in _selector_keys(written)
	not formats.fits("label key", key)
	why := $"{text.quote(key)} is not valid as a key in {attribute}"
}

# Kubernetes takes a toleration with no key for "every taint", and Rancher does not.
findings contains refusal.error(change, refusal.problem(attribute, $"{attribute} has an empty key", "Name the taint's key.", "")) if {
	some agent in _agents
	some change in refusal.bringing(_type, agent)
	refusal.since(change, [2, 9, 1])
	attribute := $"{agent}.append_tolerations"
	some toleration in refusal.new_values(change, attribute)
	toleration.key == ""
}

decided contains result.ref(change) if {
	some change in _clusters
	not change in _need_server
}

_need_server := union({_maybe_imported, _with_scheduling, _checked_restores})

_type := "rancher2_cluster_v2"

_clusters := changes.written(_type)

_agents := ["cluster_agent_deployment_customization", "fleet_agent_deployment_customization"]

_scheduling := "cluster_agent_deployment_customization.scheduling_customization"

_rows := [
	{"attribute": "kubernetes_version", "format": "kubernetes version"},
	{"attribute": "rke_config.upgrade_strategy.control_plane_concurrency", "format": "count or share", "since": [2, 12]},
	{"attribute": "rke_config.upgrade_strategy.worker_concurrency", "format": "count or share", "since": [2, 12]},
	{"attribute": "rke_config.etcd.s3_config.bucket", "format": "bucket", "since": [2, 12]},
	{"attribute": "rke_config.machine_pools.quantity", "format": "not negative", "since": [2, 12]},
	{"attribute": "rke_config.machine_pool_defaults.hostname_length_limit", "format": "hostname length", "since": [2, 12]},
	{"attribute": "cluster_agent_deployment_customization.append_tolerations.key", "format": "label key", "since": [2, 9, 1]},
	{"attribute": "fleet_agent_deployment_customization.append_tolerations.key", "format": "label key", "since": [2, 9, 1]},
	{"attribute": "cluster_agent_deployment_customization.override_resource_requirements", "values": true, "format": "quantity"},
	{"attribute": "fleet_agent_deployment_customization.override_resource_requirements", "values": true, "format": "quantity"},
	{"attribute": $"{_scheduling}.pod_disruption_budget.min_available", "format": "count or share", "since": [2, 11]},
	{"attribute": $"{_scheduling}.pod_disruption_budget.max_unavailable", "format": "count or share", "since": [2, 11]},
	{"attribute": $"{_scheduling}.priority_class.value", "format": "priority", "since": [2, 11]},
	{"attribute": $"{_scheduling}.priority_class.preemption_policy", "format": "preemption", "since": [2, 11]},
]

_selector_keys(affinity) := {key |
	json.is_valid(affinity)
	walk(json.unmarshal(affinity), [path, key])
	array.reverse(path)[0] == "key"
}

_name_problem(change) := refusal.problem("name", why, "Choose another name.", change.after.name) if {
	regex.match(`^(local|c-[a-z0-9]{5})$`, change.after.name)
	value.text(change.after, "fleet_namespace") != "fleet-local"
	why := $"Rancher keeps the name {change.after.name} for its own clusters"
}

_import_problem(change) := refusal.problem("rke_config", why, fix, "imported") if {
	cluster := live.items("provisioning_clusters")[change.id]
	not cluster.spec.rkeConfig
	why := $"cluster {change.before.name} is imported, and the provider sends an RKE config with every update, which it cannot take"
	fix := "Make this change in Rancher, or manage the cluster as a rancher2_cluster."
}

_maybe_imported := {change |
	some change in changes.updated(_type)
	value.items(change.before, "rke_config") == []
	change.before.name != "local"
	refusal.since(change, [2, 12, 3])
}

_pool_names(change) := [value.text(pool, "name") | some pool in value.items(change.after, ["rke_config", 0, "machine_pools"])]

_pool_problem(change) := refusal.problem("rke_config.machine_pools.name", "a pool has an empty name", "Name it.", "") if {
	refusal.since(change, [2, 12])
	"" in _pool_names(change)
} else := refusal.problem("rke_config.machine_pools.name", why, "Give each pool a name of its own.", repeated) if {
	refusal.since(change, [2, 12])
	names := sort(_pool_names(change))
	repeated := {name |
		some position, name in names
		names[position + 1] == name
		refusal.is_given(name)
	}
	count(repeated) > 0
	why := $"two pools are named {text.join(repeated)}"
} else := refusal.problem("rke_config.machine_pools.name", why, "Shorten it.", long) if {
	refusal.is_new(change)
	long := {name |
		some name in _pool_names(change)
		count(name) > 63
	}
	count(long) > 0
	why := $"the name of {text.named("pool", long)} has more than 63 characters"
}

_endpoint_problem(change) := refusal.problem("local_auth_endpoint", why, "Set fqdn, or remove ca_certs.", "no fqdn") if {
	endpoint := change.after.local_auth_endpoint[0]
	endpoint.enabled == true
	not value.text(endpoint, "ca_certs") in {"", "(unknown)"}
	value.text(endpoint, "fqdn") == ""
	why := "local_auth_endpoint has ca_certs and no fqdn"
}

_proxy_problem(change) := refusal.problem("agent_env_vars", why, "Separate its entries with commas alone.", "NO_PROXY") if {
	contains(_no_proxy(change.after), " ")
	not contains(_no_proxy(refusal.prior(change)), " ")
	refusal.since(change, [2, 12])
	why := "NO_PROXY has a space in it"
}

default _no_proxy(_) := ""

_no_proxy(values) := [value.text(variable, "value") |
	some variable in value.items(values, "agent_env_vars")
	lower(variable.name) == "no_proxy"
][0]

_agent_directory(values) := value.first([value.text(variable, "value") |
	some variable in array.reverse(value.items(values, "agent_env_vars"))
	variable.name == "CATTLE_AGENT_VAR_DIR"
])

_directories(values) := {name: directory |
	some name, directory in value.fields(values, ["rke_config", 0, "data_directories", 0])
	not directory in {null, ""}
}

_directory_problem(change) := _first_directory_problem(change.after) if {
	refusal.is_new(change)
	refusal.since(change, [2, 9, 2])
} else := _later_directory_problem(change.before, change.after) if {
	change.action == "update"
	refusal.since(change, [2, 9])
	not changes.hidden(change, "rke_config.data_directories")
	change.after.agent_env_vars != "(unknown)"
}

_first_directory_problem(values) := refusal.problem("agent_env_vars", why, fix, "CATTLE_AGENT_VAR_DIR") if {
	_agent_directory(values) != ""
	why := "a new cluster cannot have the variable CATTLE_AGENT_VAR_DIR"
	fix := "Set data_directories.system_agent instead."
} else := refusal.problem("rke_config.data_directories", why, fix, unclean) if {
	unclean := {text.quote(directory) |
		some directory in _directories(values)
		not value.opaque(directory)
		not _is_clean(directory)
	}
	count(unclean) > 0
	why := $"{text.join(unclean)} is not valid as a data directory"
	fix := "Use an absolute path with no trailing slash, no . or .. steps, and none of a shell's special characters."
} else := refusal.problem("rke_config.data_directories", why, "Give each a directory of its own, side by side.", overlapping) if {
	directories := _directories(values)
	overlapping := {name |
		some outer_name, outer in directories
		some inner_name, inner in directories
		outer_name != inner_name
		not value.opaque(outer)
		outer in {inner, regex.replace(inner, `/[^/]*$`, "")}
		some name in [outer_name, inner_name]
	}
	count(overlapping) > 0
	why := $"of the data directories {text.join(overlapping)}, one is the other or lies directly in it"
}

_is_clean("/")

_is_clean(directory) if {
	regex.match(`^(/[^/"'\x60*?#~=%$|&;<>{}\[\]()]+)+$`, directory)
	not regex.match(`/\.\.?(/|$)`, directory)
}

_later_directory_problem(before, after) := refusal.problem("agent_env_vars", why, fix, "CATTLE_AGENT_VAR_DIR") if {
	_agent_directory(before) != _agent_directory(after)
	not value.opaque(_agent_directory(after))
	not _moves_variable(before, after)
	why := "the variable CATTLE_AGENT_VAR_DIR cannot be added, changed or dropped once the cluster exists"
	fix := "Undo the edit. All that Rancher allows is to move its exact value to data_directories.system_agent."
} else := refusal.problem("rke_config.data_directories", why, fix, moved) if {
	moved := {name |
		some name in ["k8s_distro", "provisioning", "system_agent"]
		object.get(_directories(before), name, "") != object.get(_directories(after), name, "")
		not _takes_variable(name, before, after)
	}
	count(moved) > 0
	why := $"data directory {text.join(moved)} cannot be set, changed or dropped once the cluster exists"
	fix := "Put data_directories back as it was. Other directories take a new cluster."
}

_moves_variable(before, after) if {
	_agent_directory(after) == ""
	_directories(after).system_agent == _agent_directory(before)
}

_takes_variable("system_agent", before, after) if _moves_variable(before, after)

_with_scheduling := {change |
	some change in refusal.bringing(_type, _scheduling)
	refusal.since(change, [2, 11])
	some part in ["pod_disruption_budget", "priority_class"]
	count(refusal.new_values(change, $"{_scheduling}.{part}")) > 0
}

_feature := "cluster-agent-scheduling-customization"

_feature_problem := refusal.problem(_scheduling, why, $"Turn on {_feature} first, with a rancher2_feature.", "feature") if {
	_feature_is_off
	why := "the agent's budget and priority need a feature which is off"
}

_budget_problem(change) := refusal.problem(_scheduling, why, "Set one of the two, and leave the other out.", "budget") if {
	some budget in refusal.new_values(change, $"{_scheduling}.pod_disruption_budget")
	_is_ambiguous(value.text(budget, "min_available"), value.text(budget, "max_unavailable"))
	why := "the agent's budget needs exactly one of min_available and max_unavailable"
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

_checked_restores := {change |
	some change in changes.updated(_type)
	change.changed["rke_config.etcd_snapshot_restore"]
	not value.text(_restore(change), "restore_rke_config") in {"", "none", "(unknown)"}
	refusal.since(change, [2, 14])
}

_restore(change) := value.fields(change.after, ["rke_config", 0, "etcd_snapshot_restore", 0])

_restore_problem(change) := refusal.problem("rke_config.etcd_snapshot_restore", why, "Use none, kubernetesVersion or all.", mode) if {
	mode := _restore(change).restore_rke_config
	not mode in {"kubernetesVersion", "all"}
	why := $"{text.quote(mode)} is not valid for restore_rke_config"
} else := refusal.problem("rke_config.etcd_snapshot_restore", why, refusal.instead(name, names), name) if {
	live.whole("etcd_snapshots")
	names := {snapshot.metadata.name |
		some snapshot in live.items("etcd_snapshots")
		startswith(change.id, $"{snapshot.metadata.namespace}/")
	}
	name := _restore(change).name
	not name in (names | {"(unknown)"})
	why := $"there is no etcd snapshot {text.quote(name)}"
}
