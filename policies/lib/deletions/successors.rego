# Finds the new object that is a destroyed one under another address.
package cattleguard.lib.successors

import data.cattleguard.lib.addresses
import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.result
import data.cattleguard.lib.run
import data.cattleguard.lib.value

# of gives the successor's address and action, where there is exactly one.
of(change) := _successors[result.ref(change)]

_successors := {result.ref(change): successor |
	count(_arrivals) > 0
	some change in run.all_changes
	changes.destroys(change)
	successor := _only(change, _candidates(change))
	successor.address != change.address
}

_candidates(change) := {successor |
	some cluster in {change.cluster, ""}
	some successor in _arrivals[[change.plan, change.type, _identity(change.type, change.before), cluster]]
}

# A cluster's machine configs often share a name, and then differ only in their labels and keys.
_only(change, candidates) := max(candidates) if {
	count(candidates) == 1
} else := max(alike) if {
	alike := {successor |
		some successor in candidates
		addresses.local(successor.address) == addresses.local(change.address)
	}
	count(alike) == 1
}

_arrivals := index.group({[place, {"address": change.address, "action": change.action}] |
	some change in run.all_changes
	change.action in {"create", "replace"}
	place := [change.plan, change.type, _identity(change.type, change.after), _destination(change)]
})

_destination(change) := _known(change.after, "cluster_id") if {
	change.after.cluster_id
} else := change.cluster

_identity(type, values) := [_known(values, name) | some name in object.get(_identifying, type, ["name", "namespace"])]

_known(values, name) := replace(value.text(values, name), "(unknown)", "")

_identifying := {
	"rancher2_machine_config_v2": ["generate_name"],
	"rancher2_user": ["username"],
	"rancher2_token": ["description"],
	"rancher2_auth_config_github": [],
	"rancher2_global_role_binding": ["global_role_id", "user_id", "group_principal_id"],
}
