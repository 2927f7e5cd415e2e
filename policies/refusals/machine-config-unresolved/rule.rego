# METADATA
# title: A cluster's rke_config waits for a value that the same apply makes
# description: |
#   The provider rewrites `rke_config` while it plans, and turns a value that is not known yet into an
#   empty one. When the real value arrives, Terraform stops with "Provider produced inconsistent final
#   plan". That happens to a new machine config's name if an existing pool is switched to it or its
#   `kind` is a literal, and to a new cloud credential's id wherever the plan shows it as empty.
#
#   A new cluster or an appended pool that takes both `kind` and `name` from the machine config works,
#   and raises nothing. So does a new `s3_config` with a new credential.
# custom:
#   fix: Make the new object in an apply of its own, with -target, and then plan again.
#   basis: Recorded on a real server with provider 13.1.4, the forms that work included.
#   limits: A credential inside a `dynamic` block is not seen, since a plan leaves out those blocks' expressions.
#   supersedes: [machines-rebuilt, pool-stalls]
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config]}
#     - {types: [rancher2_cluster_v2], actions: [update], changed: [rke_config], reads: []}
package cattleguard.rules["machine-config-unresolved"]

import data.cattleguard.lib.refusal
import data.cattleguard.lib.text

findings contains refusal.error(change, _problem("rke_config.machine_pools.machine_config", what, made)) if {
	count(refusal.created("rancher2_machine_config_v2")) > 0
	some change in input.selected
	pools := {key |
		some key, pool in change.pools.after
		pool.config == ""
	}
	count(pools) > 0
	made := _configs_for(change)
	count(made) > 0
	what := $"the machine config of {text.named("pool", pools)}"
}

findings contains refusal.error(change, _problem(attribute, $"the cloud credential in {attribute}", made)) if {
	count(refusal.created("rancher2_cloud_credential")) > 0
	some change in input.selected
	some attribute in ["rke_config.machine_pools.cloud_credential_secret_name", "rke_config.etcd.s3_config.cloud_credential_name"]
	_is_blanked(change, attribute)
	made := _referred_to(change, attribute, "rancher2_cloud_credential")
	count(made) > 0
}

# The configuration has an expression where the plan has nothing.
_is_blanked(change, attribute) if {
	walk(change.config.rke_config, [path, "(unknown)"])
	path[count(path) - 1] == regex.replace(attribute, `.*\.`, "")
	object.get(change.after, array.concat(["rke_config"], path), "(unknown)") in {"", null}
}

_new(change, type) := {other |
	some other in refusal.created(type)
	other.plan == change.plan
}

_referred_to(change, attribute, type) := {other.address |
	count(change.sources[attribute]) > 0
	some other in _new(change, type)
	other.block in change.sources[attribute]
}

# Where the plan does not show which new config is meant, making them all first does no harm.
_configs_for(change) := made if {
	made := _referred_to(change, "rke_config.machine_pools.machine_config.name", "rancher2_machine_config_v2")
	count(made) > 0
} else := {other.address | some other in _new(change, "rancher2_machine_config_v2")}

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
