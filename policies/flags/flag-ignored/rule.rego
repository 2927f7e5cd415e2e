# METADATA
# title: etcd passes over a flag without a word
# description: |
#   RKE2 and K3s give etcd no flags. They write each `name=value` of `etcd-arg` as a key of its config file, and etcd
#   ignores a key that it does not know. So a misspelt name restarts etcd and changes nothing. The same goes for a flag
#   that has no `=`, or has `+=`, and for flags such as `cert-file`, which etcd's config file takes only inside a nested
#   block.
# custom:
#   fix: Correct the flag, or take it out of etcd-arg.
#   basis: Rests on reading the source of K3s and etcd, and on etcd's own reader of config files.
#   limits: Flags are judged on Kubernetes 1.30 to 1.36.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.machine_global_config.etcd-arg, rke_config.machine_selector_config.config.etcd-arg, kubernetes_version]
#       reads: []
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config], reads: []}
package cattleguard.rules["flag-ignored"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.flags
import data.cattleguard.lib.result

findings contains result.warning("ignored", change, {
	"attribute": flags.attribute(list, fault.flag),
	"summary": $"etcd ignores {_name(fault)}",
	"message": $"In cluster {changes.name(change)}, etcd ignores {_name(fault)}, since {_why(fault)}.",
	"fix": _fix(list, fault),
	"loses": fault.flag,
}) if {
	some change in input.selected
	some list in flags.judged(change)
	some fault in list.faults
	fault.kind in flags.ignored_kinds
	not _was_there(change, list, fault)
}

# A new value for an ignored flag is ignored anew.
_was_there(change, list, fault) if {
	some old in flags.earlier(change, list)
	some known in old.faults
	[known.kind, known.flag] == [fault.kind, fault.flag]
	object.get(old.given, fault.flag, []) == object.get(list.given, fault.flag, [])
}

_name(fault) := fault.flag if {
	fault.flag != ""
} else := "an item of etcd-arg"

_why(fault) := "it is not written as name=value" if {
	fault.kind == "ignored-form"
} else := $"{fault.since} dropped it" if {
	fault.since != ""
} else := $"it comes only with {fault.arrives}" if {
	fault.arrives != ""
} else := "its config file has no such key"

_fix(_, fault) := "Write it as name=value, with no spaces. A switch needs =true." if {
	fault.kind == "ignored-form"
}

_fix(list, fault) := flags.fix_for_unknown(list, fault) if fault.kind == "ignored-key"
