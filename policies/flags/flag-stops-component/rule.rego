# METADATA
# title: A flag keeps a Kubernetes component from starting
# description: |
#   Rancher hands `kubelet-arg` and the other flag lists to the nodes unchecked. A component that refuses one of its flags
#   exits at once, so the first node to restart does not come back. A component refuses:
#
#   - A flag that it does not have at that version, or an item that is not written as `name=value`.
#   - A value of the wrong type, such as `event-ttl=1d`.
#   - A feature gate that is unknown, that is locked, or that needs another one which is off.
#   - An unknown admission plugin, controller or cipher suite.
#   - A value that is out of range, is not one of the choices, or conflicts with another flag.
#
#   An upgrade is checked against the flags that stay: `cloud-provider=external` is fine on the API server of 1.32, and stops that of 1.33.
# custom:
#   fix: Correct the flag, or take it out of the list.
#   basis: Rests on the real components of Kubernetes 1.30 to 1.34, and on the source of 1.35, 1.36, etcd, RKE2 and K3s.
#   limits: Flags are not judged on other versions, or for the cloud controller manager. Files that a flag names are not read.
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
import data.cattleguard.rules["flag-stops-component"].wording

findings contains result.error("breaks", change, {
	"attribute": flags.attribute(list, fault.flag),
	"summary": $"{title} stops: {fault.reason}",
	"message": $"Breaks cluster {changes.name(change)}: {outcome}, since {fault.reason}.{_with_k3s(list)}",
	"fix": fault.fix,
	"size": result.whole_cluster,
	"loses": [list.component, fault.flag, fault.names],
}) if {
	some change in input.selected
	some list in flags.judged(change)
	some fault in _faults(list)
	not _was_there(change, list, fault)
	title := flags.titles[list.component]
	outcome := $"{title} does not start{_after_upgrade(change, list)}"
}

# A flag that cannot be parsed has no value to hold against its bounds.
_faults(list) := from_tables | out_of_bounds if {
	from_tables := {wording.of(list, fault) |
		some fault in list.faults
		not fault.kind in flags.ignored_kinds
	}
	refused := {known.flag | some known in list.faults}
	out_of_bounds := {wording.of_bound(fault) |
		some fault in bounds.faults(list)
		not fault.flag in refused
	}
}

_was_there(change, list, fault) if {
	some old in flags.earlier(change, list)
	some known in _faults(old)
	[known.flag, known.names] == [fault.flag, fault.names]
	_is_same_fault(old, known, list, fault)
}

# A fault about a name stays the same whatever the value. Any other is new with each new value.
_is_same_fault(_, _, _, fault) if fault.names != []

_is_same_fault(old, known, list, fault) if {
	known.reason == fault.reason
	object.get(old.given, fault.flag, []) == object.get(list.given, fault.flag, [])
}

_after_upgrade(change, list) := $" after the upgrade to {list.minor}" if {
	some old in flags.earlier(change, list)
	old.minor != list.minor
} else := ""

_with_k3s(list) := " K3s runs every component in one process, so all of them stop." if {
	list.distribution == "k3s"
} else := ""
