# METADATA
# title: Rancher refuses a cluster's data directories
# description: |
#   The `data_directories` of a new `rancher2_cluster_v2` must be clean absolute paths, and no two may be the same or
#   one directly inside the other. Once the cluster exists, none can be set, changed or dropped.
#
#   The agent variable `CATTLE_AGENT_VAR_DIR` is the older way to set one of them. A new cluster cannot
#   have it, and an existing one can only move its exact value to `data_directories.system_agent`.
# custom:
#   fix: Put the directories back as they were. Other directories take a new cluster.
#   basis: Some of these faults are recorded on a real server. The others rest on reading source.
#   limits: Offline, Rancher's version is taken from the provider's.
#   supersedes: [machines-rebuilt, cluster-role-lost, upgrade-at-risk]
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [create, replace], evidence: [settings]}
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [agent_env_vars, rke_config.data_directories]
#       reads: []
#       evidence: [settings]
package cattleguard.rules["data-directory-refused"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.refusal
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains refusal.error(change, _directory_problem(change)) if some change in input.selected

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
	why := $"data directories {text.join(overlapping)} overlap: one is the other or lies directly in it"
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
	why := "CATTLE_AGENT_VAR_DIR is fixed once the cluster exists, so it cannot be added, changed or dropped"
	fix := "Undo the edit. All that Rancher allows is to move its exact value to data_directories.system_agent."
} else := refusal.problem("rke_config.data_directories", why, fix, moved) if {
	moved := {name |
		some name in ["k8s_distro", "provisioning", "system_agent"]
		object.get(_directories(before), name, "") != object.get(_directories(after), name, "")
		not _takes_variable(name, before, after)
	}
	count(moved) > 0
	why := $"data directory {text.join(moved)} is fixed once the cluster exists, so it cannot be set, changed or dropped"
	fix := "Put data_directories back as it was. Other directories take a new cluster."
}

_moves_variable(before, after) if {
	_agent_directory(after) == ""
	_directories(after).system_agent == _agent_directory(before)
}

_takes_variable("system_agent", before, after) if _moves_variable(before, after)
