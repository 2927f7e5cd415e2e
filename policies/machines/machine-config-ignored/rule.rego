# METADATA
# title: A machine config sets a field that no machine gets
# description: |
#   The provider accepts these fields of a `rancher2_machine_config_v2`, and they never reach Rancher's
#   driver. The apply succeeds, machines are made without them, and every later plan shows the same diff.
#
#   | Block | Never sent | Sent under a name that the driver lacks |
#   |-|-|-|
#   | `amazonec2_config` | `access_key`, `secret_key` | |
#   | `azure_config` | `docker_port` | `private_address_only` |
#   | `google_config` | `user_data`, `username` | `preemptable`, `sub_network`, `use_internal_ip`, `use_internal_ip_only` |
#
#   Every Azure plan shows `docker_port` going to the provider's default. That diff raises nothing.
# custom:
#   fix: Remove the field, since it has no effect.
#   basis: |
#     Both Azure fields were tried on a real server. The rest rests on comparing the source of
#     providers 13.1.4, 14.1.1 and 15.0.0-rc.16 with the flags of Rancher's drivers.
#   limits: |
#     The Harvester, Linode and Nutanix drivers are separate projects. The provider sends all their fields,
#     and the drivers are taken to have them.
#   triggers:
#     - types: [rancher2_machine_config_v2]
#       actions: [create, replace]
#       has: [amazonec2_config, azure_config, google_config]
#     - types: [rancher2_machine_config_v2]
#       actions: [update]
#       changed:
#         - amazonec2_config.access_key
#         - amazonec2_config.secret_key
#         - azure_config.docker_port
#         - azure_config.private_address_only
#         - google_config.preemptable
#         - google_config.sub_network
#         - google_config.use_internal_ip
#         - google_config.use_internal_ip_only
#         - google_config.user_data
#         - google_config.username
#       reads: []
package cattleguard.rules["machine-config-ignored"]

import data.cattleguard.lib.drivers
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text

findings contains result.warning("ignored", change, {
	"attribute": min(paths),
	"summary": $"no machine gets {summaries.list({split(path, ".")[1] | some path in paths})}",
	"message": message,
	"together": message,
	"fix": _fix(paths),
	"loses": paths,
}) if {
	some change in input.selected
	paths := drivers.set_in_vain(change)
	count(paths) > 0
	message := $"No machine gets {text.join(paths)}: the provider does not pass that on to Rancher's driver, so the diff will return."
}

_fix(paths) := concat(" ", array.concat(sort({_alternative(path) | some path in paths}), removal)) if {
	others := {split(path, ".")[1] | some path in paths; not _alternative(path)}
	removal := [$"Remove {text.join(others)}. To use that, make the machine config in Rancher and name it in the pool." | count(others) > 0]
}

_alternative(path) := "Put the keys in a rancher2_cloud_credential, and name that in the pool's cloud_credential_secret_name." if {
	startswith(path, "amazonec2_config.")
}

_alternative("azure_config.private_address_only") := "Replace private_address_only with no_public_ip = true."
