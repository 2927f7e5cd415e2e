# Gives the most that a machine of a machine config can offer to pods: cpu in millicores, and memory in bytes.
package cattleguard.rules["workloads-stranded"].sizes

import data.cattleguard.lib.drivers

# at_most is {} where the config does not show its size.
at_most(values) := {"cpu": cpus * 1000, "memory": gibibytes * 1073741824} if {
	[cpus, gibibytes] := _cpus_and_gibibytes(values)
} else := {}

_cpus_and_gibibytes(values) := [_number(values, "vsphere_config.cpu_count"), _number(values, "vsphere_config.memory_size") / 1024]

_cpus_and_gibibytes(values) := [_number(values, "harvester_config.cpu_count"), _number(values, "harvester_config.memory_size")]

_cpus_and_gibibytes(values) := [to_number(cpus), to_number(gibibytes)] if {
	[_, cpus, gibibytes] := _parts(values, "digitalocean_config.size", `^\w+-([1-9]\d*)vcpu-([1-9]\d*)gb`)
}

_cpus_and_gibibytes(values) := _burstable[size] if [_, size] := _parts(values, "amazonec2_config.instance_type", `^t[234][ag]?\.(\w+)$`)

_cpus_and_gibibytes(values) := [cpus, cpus * _gibibytes_per_cpu[family]] if {
	[_, family, size] := _parts(values, "amazonec2_config.instance_type", `^([cmr])[5-8][adgi]*(?:-flex)?\.(\w+)$`)
	cpus := _ec2_cpus[size]
}

_burstable := {"nano": [2, 0.5], "micro": [2, 1], "small": [2, 2], "medium": [2, 4], "large": [2, 8], "xlarge": [4, 16], "2xlarge": [8, 32]}

_ec2_cpus := {"medium": 1, "large": 2, "xlarge": 4, "2xlarge": 8, "4xlarge": 16, "8xlarge": 32, "12xlarge": 48, "16xlarge": 64}

_gibibytes_per_cpu := {"c": 2, "m": 4, "r": 8}

_number(values, attribute) := to_number(_parts(values, attribute, `^[1-9]\d{0,11}$`)[0])

_parts(values, attribute, pattern) := regex.find_all_string_submatch_n(pattern, written, 1)[0] if {
	written := drivers.setting(values, attribute)
	is_string(written)
}
