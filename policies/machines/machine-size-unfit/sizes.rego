# Reads a machine config's memory, disk and CPUs, in each driver's own units.
#
# A size has the `attribute` that sets it, the `amount` in MiB or CPUs, and `shown`, which says so to a reader.
package cattleguard.rules["machine-size-unfit"].sizes

import data.cattleguard.lib.drivers
import data.cattleguard.lib.value

# of maps "memory", "disk" and "CPU" to a size, where the values give one.
of(values) := object.union_n([_counted(values), _harvester_disk(values), _nutanix_cpus(values), _by_instance_type(values)])

# A machine that is cloned keeps its template's disk if that is larger.
disk_only_grows(values) if value.text(values, ["vsphere_config", 0, "creation_type"]) in {"template", "vm", "library"}

_fields := {
	"amazonec2_config.root_size": ["disk", "GiB"],
	"azure_config.disk_size": ["disk", "GiB"],
	"google_config.disk_size": ["disk", "GiB"],
	"harvester_config.cpu_count": ["CPU", "CPU"],
	"harvester_config.disk_size": ["disk", "GiB"],
	"harvester_config.memory_size": ["memory", "GiB"],
	"nutanix_config.vm_mem": ["memory", "MiB"],
	"vsphere_config.cpu_count": ["CPU", "CPU"],
	"vsphere_config.disk_size": ["disk", "MiB"],
	"vsphere_config.memory_size": ["memory", "MiB"],
}

_factors := {"CPU": 1, "MiB": 1, "GiB": 1024}

_counted(values) := {resource: _size(attribute, _positive(drivers.setting(values, attribute)), unit) |
	some attribute, [resource, unit] in _fields
}

_size(attribute, number, unit) := {"attribute": attribute, "amount": number * _factors[unit], "shown": $"{number} {unit}", "unit": unit}

# A zero leaves the choice to the driver or the template.
_positive(written) := value.whole_number(written) if written != "0"

default _harvester_disk(_) := {}

# With several disks, the largest must do.
_harvester_disk(values) := {"disk": _size("harvester_config.disk_info", largest, "GiB")} if {
	written := value.text(values, ["harvester_config", 0, "disk_info"])
	json.is_valid(written)
	largest := max({disk.size | some disk in value.items(json.unmarshal(written), "disks")})
	is_number(largest)
	largest > 0
}

default _nutanix_cpus(_) := {}

_nutanix_cpus(values) := {"CPU": _size("nutanix_config.vm_cpus", sockets * cores, "CPU")} if {
	sockets := _positive(drivers.setting(values, "nutanix_config.vm_cpus"))
	cores := _positive(drivers.setting(values, "nutanix_config.vm_cores"))
}

_by_instance_type(values) := {"memory": {"attribute": attribute, "amount": memory, "shown": $"{name}, with {memory} MiB", "unit": ""} |
	some attribute, patterns in _small_types
	name := drivers.setting(values, attribute)
	is_string(name)
	some pattern, memory in patterns
	regex.match($`(?i)^({pattern})$`, name)
}

# The instance types that have 1 GiB or less, with their memory in MiB.
_small_types := {
	"amazonec2_config.instance_type": {`t(2|3|3a|4g)\.nano`: 512, `t(2|3|3a|4g)\.micro`: 1024},
	"azure_config.size": {`Standard_B1ls`: 512, `Standard_B1s`: 1024},
	"digitalocean_config.size": {`s-1vcpu-512mb(-.+)?`: 512, `s-1vcpu-1gb(-.+)?`: 1024},
	"google_config.machine_type": {`f1-micro`: 614, `e2-micro`: 1024},
	"linode_config.instance_type": {`g6-nanode-1`: 1024},
}
