# METADATA
# title: A cluster's rke_config waits for a value that the same apply makes
# description: |
#   The provider rewrites `rke_config` while it plans, and often turns a value that is not known yet into an
#   empty one. When the real value arrives, Terraform stops with "Provider produced inconsistent final plan".
#   The value may come from any provider's new resource, or from a data source that is read during the apply.
#
#   | Attribute | It is planned as empty |
#   |-|-|
#   | A required string: an S3 `bucket` or `endpoint`, a taint, a file's key or path | in a new block |
#   | The name of a pool or of a file's source, and a registry's `hostname` | in an existing block too |
#   | A machine config's `name` | if an existing pool is switched to it, or its `kind` is a literal |
#   | An optional string or number, such as a credential or `machine_global_config` | where an existing block did not have it before |
#   | A map or a list | in an existing block; a map in a new one too |
#   | A pool's `quantity`, and every boolean | always |
#   | A whole block, `rke_config` included | if it has no other value |
#
#   The rule goes by what the plan shows. A value that is planned as unknown works, and raises nothing.
# custom:
#   fix: Make the new object in an apply of its own, with -target, and then plan again.
#   basis: |
#     Machine configs and credentials are recorded on a real server with provider 13.1.4, the forms that work
#     included. The rest rests on that provider's plans for each attribute, with the value unknown and then known.
#   limits: |
#     A plan leaves out locals and the expressions of `dynamic` blocks. If a value comes through one of those, the rule
#     notices only a required string that is planned as empty, and lists an advisory check. It also lists an advisory
#     check for a boolean, which may turn out to be false, and for an optional value that comes through a module's
#     variable.
#   supersedes:
#     [machines-rebuilt, machines-removed, cluster-role-lost, cluster-role-missing, pool-stalls, credential-emptied, safeguard-removed]
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [create, update, replace]}
package cattleguard.rules["machine-config-unresolved"]

import data.cattleguard.lib.index
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.rules["machine-config-unresolved"].blanked

findings contains refusal.error(change, _problem("rke_config.machine_pools.machine_config", what, _configs_for(change))) if {
	some change in _candidates
	keys := _pools_awaiting_config(change)
	what := $"the machine config of {text.named("pool", keys)}"
}

findings contains refusal.error(change, _problem(attribute, $"the cloud credential in {attribute}", made)) if {
	some change in _candidates
	some attribute, awaited in object.filter(blanked.awaiting(change), _credentials)
	made := _preferring(_new(change, "rancher2_cloud_credential"), awaited)
}

findings contains refusal.error(change, _problem(min(attributes), what, made)) if {
	some change in _candidates
	certain := {attribute: awaited |
		some attribute, awaited in _others_awaiting(change)
		blanked.is_certain(change, attribute)
	}
	attributes := object.keys(certain)
	count(attributes) > 0
	what := $"the value of {text.join(attributes)}"
	made := union({awaited | some awaited in certain})
}

unverified contains result.advisory(change, "unknown", reason) if {
	some change in _candidates
	doubtful := blanked.untraced(change) | {attribute |
		some attribute, _ in _others_awaiting(change)
		not blanked.is_certain(change, attribute)
	}
	count(doubtful) > 0
	reason := concat(" ", [
		$"the plan has no value for {text.join(doubtful)}; if that is only not known yet, Terraform stops with",
		`"inconsistent final plan", so apply what it depends on first, with -target`,
	])
}

_candidates := [change |
	some change in input.selected
	blanked.makes_anything(change)
]

_credentials := {"rke_config.machine_pools.cloud_credential_secret_name", "rke_config.etcd.s3_config.cloud_credential_name"}

_config_name := "rke_config.machine_pools.machine_config.name"

# _others_awaiting leaves out what has a finding of its own.
_others_awaiting(change) := object.remove(blanked.awaiting(change), _credentials | config) if {
	_pools_awaiting_config(change)
	config := {_config_name, "rke_config.machine_pools.machine_config.kind"}
} else := object.remove(blanked.awaiting(change), _credentials)

# This needs no trail, so it also sees the pools of a dynamic block.
_pools_awaiting_config(change) := keys if {
	keys := {key |
		some key, pool in change.pools.after
		pool.config == ""
	}
	count(keys) > 0
	count(_new(change, "rancher2_machine_config_v2")) > 0
}

# Where the plan does not show which new config is meant, making them all first does no harm.
_configs_for(change) := _preferring(blanked.awaited_by(change, _config_name), _new(change, "rancher2_machine_config_v2"))

_preferring(preferred, addresses) := addresses & preferred if {
	count(addresses & preferred) > 0
} else := addresses

_new(change, type) := object.get(_new_by_plan(type), change.plan, set())

_new_by_plan(type) := index.group({[change.plan, change.address] | some change in refusal.created(type)})

_problem(attribute, what, made) := {
	"attribute": attribute,
	"why": $"{what} is made in this same apply, so the provider plans it as empty, and Terraform stops with \"inconsistent final plan\"",
	"fix": $"Make two applies. Make this one first, and then plan again:\n\n{plan}\nterraform apply first.tfplan",
	"facts": made,
} if {
	targets := [target |
		some address in made
		target := $"-target={text.shell(address)}"
	]
	plan := $"terraform plan -out=first.tfplan {concat(" ", targets)}"
}
