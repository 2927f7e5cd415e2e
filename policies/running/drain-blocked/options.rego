# Finds the pods that a drain refuses to touch with the options that it has. It then evicts none.
package cattleguard.rules["drain-blocked"].options

import data.cattleguard.lib.live

obstacles(cluster, options) := {{"id": id, "name": workload.name, "nodes": object.keys(workload.nodes), "why": why, "fix": fix} |
	some option, trait in _traits
	options[option] == false
	some id, workload in live.inside("workloads", cluster)
	_needs(option, workload)
	why := $"{workload.kind} {workload.namespace}/{workload.name} {trait}, and {option} is off"
	fix := $"Set {option} = true in the drain options of upgrade_strategy."
}

_traits := {"delete_empty_dir_data": "has an emptyDir", "force": "has no controller", "ignore_daemon_sets": "has a pod there"}

# A job's pod ends by itself.
_needs("delete_empty_dir_data", workload) if {
	workload.emptyDir
	not workload.kind in {"DaemonSet", "StaticPod", "Job", "CronJob"}
}

_needs("force", workload) if workload.kind == "Pod"

_needs("ignore_daemon_sets", workload) if workload.kind == "DaemonSet"
