# METADATA
# title: The plan updates in place what cannot change
# description: |
#   The provider plans an update, and the server refuses it: the data of an immutable secret or config
#   map, a config map's `immutable` going back to false, a secret's type, a storage class's parameters,
#   the name of a secret or chart repository, and a machine config's driver.
#   A cluster's data directories are in [data-directory-refused](data-directory-refused.md).
# custom:
#   fix: Undo the edit, or have Terraform replace the object, by planning with its -replace option.
#   basis: Some of these faults are recorded on a real server. The others rest on reading source.
#   supersedes: [machines-rebuilt]
#   triggers:
#     - {types: [rancher2_secret_v2, rancher2_config_map_v2], actions: [update], changed: [data, immutable], has: [immutable], reads: []}
#     - {types: [rancher2_secret_v2], actions: [update], changed: [name, type], reads: []}
#     - {types: [rancher2_storage_class_v2], actions: [update], changed: [parameters], reads: []}
#     - {types: [rancher2_catalog_v2], actions: [update], changed: [name], reads: []}
#     - types: [rancher2_machine_config_v2]
#       actions: [update]
#       changed:
#         - amazonec2_config
#         - azure_config
#         - digitalocean_config
#         - google_config
#         - harvester_config
#         - linode_config
#         - openstack_config
#         - vsphere_config
#       reads: []
package cattleguard.rules["field-immutable"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.refusal
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains refusal.error(change, {"attribute": row.attribute, "why": why, "fix": _replace(change), "facts": "immutable"}) if {
	some change in input.selected
	some row in _rows
	row.type == change.type
	change.changed[row.attribute]
	change.after[row.attribute] != "(unknown)"
	_is_frozen(change, row)
	why := $"{row.what} cannot change, though the plan shows an update of {changes.name(change)}"
}

findings contains refusal.error(change, {"attribute": driver, "why": why, "fix": fix, "facts": "driver"}) if {
	some change in input.selected
	change.type == "rancher2_machine_config_v2"
	some driver in (_drivers(change.after) - _drivers(change.before))
	some old in (_drivers(change.before) - _drivers(change.after))
	why := $"machine config {changes.name(change)} cannot change from {old} to {driver}"
	fix := "Add a second machine config for the new driver, and point the pools at it in a later apply."
}

# A row with `once` holds only where that attribute was true before.
_rows := [
	{"type": "rancher2_secret_v2", "attribute": "data", "once": "immutable", "what": "the data of an immutable secret"},
	{"type": "rancher2_secret_v2", "attribute": "type", "what": "a secret's type"},
	{"type": "rancher2_secret_v2", "attribute": "name", "what": "a secret's name"},
	{"type": "rancher2_config_map_v2", "attribute": "data", "once": "immutable", "what": "the data of an immutable config map"},
	{"type": "rancher2_config_map_v2", "attribute": "immutable", "once": "immutable", "what": "a config map's immutable = true"},
	{"type": "rancher2_storage_class_v2", "attribute": "parameters", "what": "a storage class's parameters"},
	{"type": "rancher2_catalog_v2", "attribute": "name", "what": "a repository's name"},
]

_is_frozen(_, row) if not row.once

_is_frozen(change, row) if change.before[row.once] == true

_replace(change) := concat("\n\n", [
	"Undo the edit, or plan with this option, which deletes the object and makes it again:",
	$"-replace={text.shell(change.address)}",
])

_drivers(values) := {attribute |
	some attribute, _ in values
	endswith(attribute, "_config")
	count(value.items(values, attribute)) > 0
}
