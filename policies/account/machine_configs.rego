# What an edit to a machine config does, where a table cannot tell from the field alone.
package cattleguard.account.machine_configs

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.drivers
import data.cattleguard.lib.live
import data.cattleguard.lib.rebuilds
import data.cattleguard.lib.result

overrides contains _override(change, path, {"effect": "none", "idle": true, "text": text}) if {
	some change in changes.updated("rancher2_machine_config_v2")
	some path in _permanent_diffs(change)
	text := $"The diff in {split(path, ".")[1]} is the provider's own: it shows in every plan, and changes nothing."
}

overrides contains _override(change, path, row) if {
	some change in changes.updated("rancher2_machine_config_v2")
	row := _real_edit_row(change)
	some path in rebuilds.real_edits(change)
}

_override(change, path, row) := object.union(row, {
	"change": result.ref(change),
	"attribute": path,
	"content": drivers.may_hold_script(change, path),
})

# A field that the author sets in vain has a finding.
_permanent_diffs(change) := (rebuilds.edits(change) - rebuilds.real_edits(change)) - drivers.set_in_vain(change)

# A finding speaks for one field, and the table would say of the others that they rebuild nothing.
_real_edit_row(change) := {"effect": "rebuilds", "text": "The machines that were made from it are rebuilt."} if {
	count(rebuilds.by_config(change)) > 0
} else := {"effect": "ignored", "text": "Its machines are rebuilt once their pool is unpaused."} if {
	count(rebuilds.outdated_by_config(change)) > 0
} else := {"effect": "none", "text": "The edit reaches no machine, since no pool uses this machine config."} if {
	live.whole("provisioning_clusters")
	not clusters.pools_later[change.id]
}
