# Finds the attributes that a plan shows as empty, though their values are only not known yet.
#
# A plan does not mark them. The signs are that the configuration gives more values than the plan has, and that
# the attribute refers to something that this apply makes.
package cattleguard.rules["machine-config-unresolved"].blanked

import data.cattleguard.lib.index
import data.cattleguard.lib.refusal
import data.cattleguard.lib.run
import data.cattleguard.lib.value

# awaiting maps each such attribute of a change to the addresses that it waits for.
awaiting(change) := {attribute: awaited |
	makes_anything(change)
	some attribute, _ in change.sources
	_is_in_rebuilt_block(attribute)
	awaited := awaited_by(change, attribute)
	count(awaited) > 0
	_count_set(change.after, attribute) < _count_set(change.config, attribute)
	_can_be_blanked(change, attribute)
}

makes_anything(change) if change.plan in _plans_that_make

_plans_that_make := {plan | some [plan, _] in object.keys(_made_in_rancher)} | {position |
	some position, plan in input.plans
	count(plan.other_creations) + count(plan.deferred_reads) > 0
}

# The provider never plans the endpoint block that is inside rke_config.
_is_in_rebuilt_block(attribute) if {
	regex.match(`^(rke_config|local_auth_endpoint)\.`, attribute)
	not startswith(attribute, "rke_config.local_auth_endpoint.")
}

awaited_by(change, attribute) := {address |
	some block in change.sources[attribute]
	some address in _pending(change, attribute, block)
}

_pending(change, attribute, block) := made if {
	made := _made_in_rancher[[change.plan, block]]
	_may_come_from_rancher(change, attribute, block)
} else := {_in_own_instance(change, block)} if {
	_is_pending_elsewhere(run.plan_of(change), block)
} else := set()

_made_in_rancher := index.group({[[change.plan, change.block], change.address] |
	some change in run.all_changes
	refusal.is_new(change)
	startswith(change.type, "rancher2_")
})

# Rancher makes names and ids. A trail through a variable often ends at them only because one object holds several values.
_may_come_from_rancher(_, attribute, _) if attribute in takes_rancher_name

_may_come_from_rancher(change, attribute, block) if {
	_refers_directly(change, block)
	not _is_flag(attribute)
	not endswith(attribute, ".quantity")
}

takes_rancher_name := {
	"rke_config.etcd.s3_config.cloud_credential_name",
	"rke_config.machine_pools.cloud_credential_secret_name",
	"rke_config.machine_pools.machine_config.name",
}

_is_pending_elsewhere(plan, block) if {
	some address in plan.deferred_reads
	regex.replace(address, `\[[^\]]*\]`, "") == block
}

# Of other providers' new resources a plan's facts have only the types.
_is_pending_elsewhere(plan, block) if {
	[type, _] := split(trim_prefix(block, _module_of(block)), ".")
	type in plan.other_creations
}

_module_of(address) := regex.find_n(`^(module\.[^.\[]+(\[[^\]]*\])?\.)*`, address, 1)[0]

# -target needs the keys of the modules on the way.
_in_own_instance(change, block) := concat("", [_module_of(change.address), trim_prefix(block, _module_of(block))]) if {
	_module_of(block) == _module_of(change.block)
} else := block

_refers_directly(change, block) if {
	_module_of(block) == _module_of(change.block)
	not endswith(change.address, `"]`)
}

_count_set(values, attribute) := count([found |
	some found in _values_at(values, attribute)
	not found in value.blanks
])

_values_at(values, attribute) := [found |
	steps := split(attribute, ".")
	walk(values[steps[0]], [path, found])
	is_string(path[count(path) - 1])
	_names_in(path) == array.slice(steps, 1, count(steps))
]

_names_in(path) := [step |
	some step in path
	is_string(step)
]

# In a new cluster an optional string or number stays unknown, unless its block is left with nothing else and goes.
_can_be_blanked(change, _) if change.action == "update"

_can_be_blanked(_, attribute) if attribute in (required | takes_rancher_name)

_can_be_blanked(_, attribute) if _is_flag(attribute)

_can_be_blanked(_, attribute) if regex.match(`\.(quantity|annotations|labels|machine_labels|match_labels|rewrites)$`, attribute)

_can_be_blanked(change, attribute) if _is_gone(change, attribute)

_is_gone(change, attribute) if count(_values_at(change.after, attribute)) == 0

# required are the strings that a block does not go without.
required := {
	"rke_config.etcd.s3_config.bucket",
	"rke_config.etcd.s3_config.endpoint",
	"rke_config.etcd_snapshot_restore.name",
	"rke_config.machine_pools.machine_config.kind",
	"rke_config.machine_pools.name",
	"rke_config.machine_pools.taints.key",
	"rke_config.machine_pools.taints.value",
	"rke_config.machine_selector_files.file_sources.configmap.items.key",
	"rke_config.machine_selector_files.file_sources.configmap.items.path",
	"rke_config.machine_selector_files.file_sources.configmap.name",
	"rke_config.machine_selector_files.file_sources.secret.items.key",
	"rke_config.machine_selector_files.file_sources.secret.items.path",
	"rke_config.machine_selector_files.file_sources.secret.name",
	"rke_config.registries.configs.hostname",
	"rke_config.registries.mirrors.hostname",
}

_is_flag(attribute) if regex.match(_flags, attribute)

_flags := concat("", [
	`(_role|\.(paused|drain_before_delete|disable_snapshots|skip_ssl_verify|insecure|dynamic|enabled|force`,
	`|delete_empty_dir_data|disable_eviction|ignore_daemon_sets|ignore_errors))$`,
])

# is_certain is false where the value may really be empty: a flag may turn out false, and a variable may only hold the
# awaited value beside this one.
is_certain(_, attribute) if attribute in (required | takes_rancher_name)

is_certain(change, _) if change.after.rke_config == []

is_certain(change, attribute) if {
	not _is_flag(attribute)
	some block in change.sources[attribute]
	_refers_directly(change, block)
	count(_pending(change, attribute, block)) > 0
}

# untraced lists the required strings that turn up empty with no trail to follow, as behind a local or in a dynamic block.
untraced(change) := {attribute |
	count(run.plan_of(change).other_creations) > 0
	refusal.brings(change, "rke_config")
	some attribute in (required - {"rke_config.machine_pools.taints.value"})
	refusal.brings(change, attribute)
	not change.sources[attribute]
	"" in refusal.at(change.after, attribute)
	not "" in refusal.at(refusal.prior(change), attribute)
	not "" in refusal.at(change.config, attribute)
}
