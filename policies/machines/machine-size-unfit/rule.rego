# METADATA
# title: Machines are far too small to run Kubernetes
# description: |
#   Drivers count in different units, and Rancher takes any number. In vSphere `memory_size = 8` is 8 MiB,
#   while in Harvester `memory_size = 8192` is 8 TiB. The rule reads each driver's fields in its own units.
#
#   | Machines | Reported with | Severity |
#   |-|-|-|
#   | any | less than 512 MiB of memory, or less than 4 GiB of disk | error |
#   | Harvester's | 2 TiB of memory or more | error |
#   | clones in vSphere | less than 4 GiB of disk, which is ignored: the disk stays as in the template | warning |
#   | any in RKE2, and a control plane in K3s | less than 1 GiB of memory | warning |
#   | a control plane in RKE2 | 1 GiB of memory, which its API server alone asks for | warning |
#   | etcd with a control plane in RKE2 | 1 CPU, which is less than its own pods ask for | warning |
#
#   These are far below what the distributions recommend, so a small lab machine raises nothing.
# custom:
#   fix: Give the size in the unit that the finding names.
#   basis: Rancher takes such a machine config. The units and RKE2's requests rest on reading source.
#   limits: |
#     Only machine configs that the run manages are read, and the last three rows need the cluster in the run too.
#     Of instance types, only the smallest of EC2, Azure, DigitalOcean, Google and Linode are known. OpenStack's flavors are not.
#   triggers:
#     - {types: [rancher2_machine_config_v2], actions: [create, replace]}
#     - types: [rancher2_machine_config_v2]
#       actions: [update]
#       changed:
#         - amazonec2_config.instance_type
#         - amazonec2_config.root_size
#         - azure_config.disk_size
#         - azure_config.size
#         - digitalocean_config.size
#         - google_config.disk_size
#         - google_config.machine_type
#         - harvester_config.cpu_count
#         - harvester_config.disk_info
#         - harvester_config.disk_size
#         - harvester_config.memory_size
#         - linode_config.instance_type
#         - nutanix_config.vm_cores
#         - nutanix_config.vm_cpus
#         - nutanix_config.vm_mem
#         - vsphere_config.cpu_count
#         - vsphere_config.disk_size
#         - vsphere_config.memory_size
#       reads: []
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config]}
#     - {types: [rancher2_cluster_v2], actions: [update], changed: [rke_config.machine_pools], reads: []}
package cattleguard.rules["machine-size-unfit"]

import data.cattleguard.lib.pool_configs
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.rules["machine-size-unfit"].sizes

findings contains result.finding(fault.severity, fault.effect, change, {
	"attribute": size.attribute,
	"summary": $"{_field(size)} is {size.shown}: {fault.brief}",
	"message": $"{size.attribute} counts in {size.unit}, so it asks for {size.shown} of {resource}. {fault.consequence}",
	"fix": fault.fix,
	"clusters": pool_configs.clusters_of(change),
	"loses": [size.attribute, size.amount],
}) if {
	some change in _configs
	some resource, size in _new_sizes(change)
	fault := _fault_anywhere(resource, size, change.after)
}

findings contains result.warning("breaks", change, _shortage(pool, size.attribute, size, need)) if {
	some change in _configs
	change.action == "update"
	some resource, size in _new_sizes(change)
	not _fault_anywhere(resource, size, change.after)
	some pool in pool_configs.users(change)
	_is_shrunk_for(change, resource, pool)
	need := _unmet_need(resource, size, pool)
}

findings contains result.warning("breaks", change, object.union(_shortage(pool, _config_attribute, size, need), {"item": key})) if {
	some change in input.selected
	change.type == "rancher2_cluster_v2"
	some key, pool in pool_configs.placed(change, "after")
	not _runs_already(change, pool)
	configs := pool_configs.candidates(change, pool)
	some resource, size in sizes.of(configs[0].after)
	every config in configs {
		_falls_short(config, resource, pool)
	}
	need := _unmet_need(resource, size, pool)
}

_config_attribute := "rke_config.machine_pools.machine_config"

_configs := [change |
	some change in input.selected
	change.type == "rancher2_machine_config_v2"
]

_new_sizes(change) := {resource: size |
	earlier := sizes.of(refusal.prior(change))
	some resource, size in sizes.of(change.after)
	object.get(earlier, [resource, "amount"], 0) != size.amount
}

_field(size) := split(size.attribute, ".")[1]

_fault_anywhere("memory", size, _) := _too_small(size, "4096 for 4 GiB") if size.amount < 512

_fault_anywhere("memory", size, _) := {
	"severity": "error",
	"effect": "breaks",
	"brief": "no host has that much",
	"consequence": "That reads like a number of MiB, and no such machine can be started.",
	"fix": $"Give {_field(size)} in GiB, as in 8.",
} if {
	size.unit == "GiB"
	size.amount >= 2048 * 1024
}

_fault_anywhere("disk", size, values) := _small_disk(size, values) if size.amount < 4096

_small_disk(size, values) := {
	"severity": "warning",
	"effect": "ignored",
	"brief": "the disk stays as in the template",
	"consequence": "The driver never shrinks a disk, so each machine keeps the template's.",
	"fix": $"Give {_field(size)} in MiB, as in 40960 for 40 GiB.",
} if {
	sizes.disk_only_grows(values)
} else := _too_small(size, {"MiB": "40960 for 40 GiB", "GiB": "40"}[size.unit])

_too_small(size, example) := {
	"severity": "error",
	"effect": "breaks",
	"brief": "too small for Kubernetes",
	"consequence": "No machine that is made from this config can run Kubernetes.",
	"fix": $"Give {_field(size)} in {size.unit}, as in {example}.",
}

_unmet_need("memory", size, pool) := "an RKE2 control plane, whose API server alone asks for 1 GiB" if {
	size.amount <= 1024
	pool.distribution == "rke2"
	"control plane" in pool.roles
} else := "an RKE2 node" if {
	size.amount < 1024
	pool.distribution == "rke2"
} else := "a K3s control plane" if {
	size.amount < 1024
	"control plane" in pool.roles
}

_unmet_need("CPU", size, pool) := "RKE2's etcd and control plane, whose own pods ask for more" if {
	size.amount == 1
	pool.distribution == "rke2"
	{"etcd", "control plane"} - pool.roles == set()
}

# A size that is wrong anywhere, or that an edit to the config brings, has its finding on the config.
_falls_short(config, resource, pool) if {
	size := sizes.of(config.after)[resource]
	_unmet_need(resource, size, pool)
	not _fault_anywhere(resource, size, config.after)
	not _is_shrunk_for(config, resource, pool)
}

_is_shrunk_for(config, resource, pool) if {
	config.action == "update"
	not _fell_short(config, resource, pool)
}

_fell_short(config, resource, pool) if _unmet_need(resource, sizes.of(config.before)[resource], pool)

_runs_already(change, pool) if {
	old := pool_configs.placed_before(change)[pool.key]
	old.config == pool.config
	pool.roles - old.roles == set()
}

_shortage(pool, attribute, size, need) := {
	"attribute": attribute,
	"summary": $"{pool.name} is too small: {_field(size)} is {size.shown}",
	"message": $"The machines of {pool.name} of cluster {pool.ref.name} are too small for {need}: {size.attribute} is {size.shown}.",
	"cause": $"{need} {size.attribute} {size.shown}",
	"fix": "Give the pool's machine config at least 2 CPUs and 4 GiB of memory.",
	"clusters": [pool.ref],
	"loses": [pool.key, size.attribute, size.amount],
}
