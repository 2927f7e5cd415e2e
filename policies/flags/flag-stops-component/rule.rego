# METADATA
# title: A flag keeps a Kubernetes component from starting
# description: |
#   Rancher hands `kubelet-arg` and the other flag lists to the nodes unchecked. A component that refuses one of its flags
#   exits at once, so the first node to restart does not come back.
# custom:
#   fix: Correct the flag, or take it out of the list.
#   basis: Rests on starting the real components, and on reading the source of RKE2 and K3s.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.machine_global_config, rke_config.machine_selector_config, kubernetes_version]
#       reads: []
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config], reads: []}
package cattleguard.rules["flag-stops-component"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.flags
import data.cattleguard.lib.result
import data.cattleguard.rules["flag-stops-component"].bounds

findings contains result.error("breaks", change, {
	"attribute": flags.attribute(list, fault.flag),
	"summary": $"{flags.titles[list.component]} stops: {fault.flag} {fault.why}",
	"message": $"Breaks cluster {changes.name(change)}: {flags.titles[list.component]} does not start, since {fault.flag} {fault.why}.",
	"fix": fault.fix,
	"size": result.whole_cluster,
	"loses": [list.component, fault.flag],
}) if {
	some change in input.selected
	some list in flags.lists(change, "after")
	list.runs
	some fault in bounds.faults(list)
	not _was_there(change, list, fault)
}

_was_there(change, list, fault) if {
	change.action == "update"
	some old in flags.lists(change, "before")
	old.component == list.component
	old.machines in {[], list.machines}
	old.runs
	object.get(old.given, fault.flag, []) == object.get(list.given, fault.flag, [])
	fault in bounds.faults(old)
}
