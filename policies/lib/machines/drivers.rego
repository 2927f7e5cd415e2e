# The fields of a machine config that do not get from the provider to Rancher's driver.
# Providers 13.1.4, 14.1.1 and 15.0.0-rc.16 agree on them.
package cattleguard.lib.drivers

import data.cattleguard.lib.value

# never_sent are in the provider's schema, and it neither sends them nor reads them.
never_sent := {
	"amazonec2_config.access_key",
	"amazonec2_config.secret_key",
	"azure_config.docker_port",
	"google_config.user_data",
	"google_config.username",
}

# misnamed are sent under a name that the driver lacks, so the server drops them.
misnamed := {
	"azure_config.private_address_only",
	"google_config.preemptable",
	"google_config.sub_network",
	"google_config.use_internal_ip",
	"google_config.use_internal_ip_only",
}

_provider_defaults := {"azure_config.docker_port": "2376"}

# setting is the value at a path such as azure_config.size, or null.
setting(values, path) := object.get(values, [block, 0, field], null) if [block, field] := split(path, ".")

# leaves_server_alone is true for a diff that changes nothing on the server.
leaves_server_alone(_, path) if path in never_sent

# The provider reads names in any letter case, so it can see a value that was set in Rancher. An update erases that value.
leaves_server_alone(change, path) if {
	path in misnamed
	setting(change.before, path) in value.blanks
}

# set_in_vain lists the fields that a change gives a value of the author's own, and that no machine gets.
set_in_vain(change) := {path |
	some path in (never_sent | misnamed)
	_is_written(change, path)
	wanted := setting(change.after, path)
	not wanted in value.blanks
	not _provider_defaults[path] == wanted
}

_is_written(change, _) if change.action in {"create", "replace"}

_is_written(change, path) if change.changed[path]

# may_hold_script is true for a field that attributes/machine_config_v2.yaml takes for content, which nobody has read.
default may_hold_script(_, _) := false

may_hold_script(_, path) if path in _scripts

may_hold_script(change, "vsphere_config.cfgparam") if {
	some parameter in value.words(change.after, ["vsphere_config", 0, "cfgparam"])
	not regex.match(`(?i)^disk\.enableUUID=(true|false)$`, parameter)
}

may_hold_script(change, "vsphere_config.cfgparam") if value.opaque(setting(change.after, "vsphere_config.cfgparam"))

_scripts := {
	"amazonec2_config.userdata", "azure_config.custom_data", "digitalocean_config.userdata",
	"harvester_config.network_data", "harvester_config.user_data", "linode_config.stackscript",
	"linode_config.stackscript_data", "nutanix_config.cloud_init", "openstack_config.user_data_file",
	"vsphere_config.cloud_config", "vsphere_config.cloudinit", "vsphere_config.vapp_property",
}
