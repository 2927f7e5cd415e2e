# METADATA
# title: A cluster names what it cannot use, and stalls
# description: |
#   Rancher stores a `rancher2_cluster_v2` without looking at what it refers to. Its controller then
#   stops at the first fault, and no later change to the cluster takes effect, in any pool. The faults are:
#
#   - a pool with no role, or with a name or label that Kubernetes does not take;
#   - a machine config that does not exist in the cluster's workspace, or that another cluster owns;
#   - a cloud credential that does not exist;
#   - a registry secret of the wrong type;
#   - the secret or config map of a file that does not list the cluster as allowed;
#   - a file source that names both a secret and a config map.
#
#   From Rancher 2.12.1, a missing credential for S3 snapshots is refused outright.
# custom:
#   fix: Correct the pool or the reference, as the finding says.
#   basis: The pools' faults are recorded on a real server. The secrets' rest on reading Rancher's source.
#   limits: |
#     Only an administrator's token sees every credential; with another token, a credential that no cluster uses yet is
#     unverified. Secrets are never read, so their annotations are checked only if the run manages them.
#     `secret-missing` checks whether the other secrets exist.
#   supersedes: [machines-rebuilt, cluster-role-lost, cluster-role-missing]
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [create, replace]
#       lookups: [machine_configs, cloud_credentials, provisioning_clusters]
#       new_fields: [machine_configs]
#       later: true
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - cloud_credential_secret_name
#         - rke_config.machine_pools
#         - rke_config.etcd.s3_config.cloud_credential_name
#         - rke_config.registries.configs
#         - rke_config.machine_selector_files
#       reads: []
#       lookups: [machine_configs, cloud_credentials, provisioning_clusters]
#       new_fields: [machine_configs]
#       later: true
package cattleguard.rules["pool-stalls"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.formats
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.readers
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text

findings contains refusal.stall(change, object.union(problem, {"item": key})) if {
	some change in _bringing("rke_config.machine_pools")
	some key, pool in change.pools.after
	refusal.is_given(key)
	problem := _pool_problem(change, key, pool)
}

findings contains refusal.stall(change, problem) if {
	some change in _bringing("rke_config.machine_pools")
	some problem in formats.problems(change, _rows)
}

findings contains refusal.stall(change, _config_problem(change, config)) if {
	some [change, config] in _new_configs
}

findings contains _credential_finding(change, attribute, problem) if {
	live.whole("cloud_credentials")
	some [change, attribute, id] in _unseen_credentials
	problem := refusal.problem(attribute, $"there is no cloud credential {text.quote(id)}", _credential_fix(id), id)
}

findings contains refusal.stall(change, problem) if {
	some change in input.selected
	some use in readers.brought(change)
	problem := _data_problem(change, use, readers.managed(use))
}

findings contains refusal.stall(change, refusal.problem(attribute, why, "Give each a file_sources block of its own.", names)) if {
	attribute := "rke_config.machine_selector_files.file_sources"
	some change in _bringing(attribute)
	some names in (_double_sources(change.after) - _double_sources(refusal.prior(change)))
	why := $"one file_sources block has both secret {names[0]} and config map {names[1]}"
}

decided contains result.ref(change) if {
	some change in input.selected
	not change in _need_server
}

_need_server := {change | some [change, _, _] in _unseen_credentials} | {change |
	some [change, config] in _new_configs
	not _is_checked(config)
}

_is_checked(config) if {
	lookup := input.live[_lookup(config)]
	lookup.status == "ok"
	lookup.outdated == false
}

_bringing(attribute) := [change |
	some change in input.selected
	refusal.brings(change, attribute)
]

# _prior_pools are those that the server holds when the write arrives.
_prior_pools(change) := change.pools.before if {
	change.action == "update"
} else := {}

_rows := [
	{"attribute": "rke_config.machine_pools.name", "format": "name part"},
	{"attribute": "rke_config.machine_pools.machine_config.kind", "format": "machine config kind"},
	{"attribute": "rke_config.machine_pools.labels", "keys": true, "format": "label key"},
	{"attribute": "rke_config.machine_pools.labels", "values": true, "format": "label value"},
	{"attribute": "rke_config.machine_pools.annotations", "keys": true, "format": "annotation key"},
]

_workspace(change) := clusters.workspace(change.after)

_pool_problem(change, key, pool) := refusal.problem("rke_config.machine_pools", why, fix, [key, "no role"]) if {
	count(pool.roles) == 0
	not _prior_pools(change)[key] == pool
	why := $"{pool.name} has no role"
	fix := "Set worker_role, control_plane_role or etcd_role on it."
} else := refusal.problem("rke_config.machine_pools", why, "Give each pool a name of its own.", [key, "repeated"]) if {
	key in change.pools.repeated
	not refusal.since(change, [2, 12])
	why := $"two pools are named {key}"
}

_new_configs := {[change, config] |
	some change in _bringing("rke_config.machine_pools.machine_config")
	some config in (_configs(change, change.pools.after) - _configs(change, _prior_pools(change)))
}

_configs(change, members) := {{"kind": pool.kind, "name": pool.config, "id": id} |
	refusal.is_given(_workspace(change))
	some pool in members
	formats.fits("machine config kind", pool.kind)
	refusal.is_given(pool.config)
	id := $"{_workspace(change)}/{pool.config}"
}

_lookup(config) := $"machine_configs/{lower(config.kind)}"

_config_problem(change, config) := refusal.problem("rke_config.machine_pools.machine_config", why, fix, config.name) if {
	live.whole(_lookup(config))
	not live.items(_lookup(config))[config.id]
	not [config.id, config.kind] in _managed_configs
	names := _free_configs(_lookup(config), _workspace(change), object.get(_own_configs(_lookup(config)), change.after.name, set()))
	why := $"there is no {config.kind} named {config.name} in {_workspace(change)}"
	fix := $"Take kind and name from a rancher2_machine_config_v2, whose name Rancher generates. {refusal.instead(config.name, names)}"
} else := refusal.problem("rke_config.machine_pools.machine_config", why, fix, config.name) if {
	others := _owners(live.items(_lookup(config))[config.id]) - {change.after.name}
	count(others) > 0
	why := $"machine config {config.name} belongs to {text.named("cluster", others)}"
	fix := "Give this cluster a machine config of its own."
}

# A cluster may name a config that no cluster owns, or one of its own.
_free_configs(lookup, workspace, own) := {trim_prefix(id, prefix) |
	prefix := $"{workspace}/"
	some id in (_unowned_configs(lookup) | own)
	startswith(id, prefix)
}

_unowned_configs(lookup) := {id |
	some id, config in live.items(lookup)
	count(_owners(config)) == 0
}

_own_configs(lookup) := index.group({[min(owners), id] |
	some id, config in live.items(lookup)
	owners := _owners(config)
	count(owners) == 1
})

_owners(config) := {owner.name |
	some owner in config.metadata.ownerReferences
	owner.kind == "Cluster"
}

# The plan has just read these from the server.
_managed_configs := {[change.id, change.before.kind] | some change in changes.of("rancher2_machine_config_v2")}

_s3_credential := "rke_config.etcd.s3_config.cloud_credential_name"

_unseen_credentials := {[change, attribute, id] |
	some attribute in ["cloud_credential_secret_name", "rke_config.machine_pools.cloud_credential_secret_name", _s3_credential]
	some change in _bringing(attribute)
	some id in refusal.new_values(change, attribute)
	not id in _seen_credentials
	not readers.managed({"kind": "secret", "namespace": _workspace(change), "name": id})
	_means_credential(id)
}

_seen_credentials := union({
	live.ids("cloud_credentials"),
	{change.id | some change in changes.of("rancher2_cloud_credential")},
	{id |
		not live.whole("cloud_credentials")
		some cluster in clusters.now
		some id in ({cluster.credential, cluster.s3_credential} | {pool.credential | some pool in cluster.pools})
	},
})

# Any other name is that of a secret in the cluster's workspace, which may well exist.
_means_credential(id) if regex.match(`^cattle-global-data:|^cc-[a-z0-9]{5}$|[^-.a-z0-9:]`, id)

_means_credential(id) if id in _credential_names

_means_credential(_) if not live.whole("cloud_credentials")

_credential_names := {credential.name | some credential in live.items("cloud_credentials")} | {change.after.name |
	some change in changes.of("rancher2_cloud_credential")
}

_credential_fix(id) := refusal.instead_of_id(id, live.names("cloud_credentials"))

_credential_finding(change, attribute, problem) := refusal.error(change, problem) if {
	attribute == _s3_credential
	refusal.since(change, [2, 12, 1])
} else := refusal.stall(change, problem)

_data_problem(_, use, values) := refusal.in_brief(problem, $"secret {use.name} has the wrong type") if {
	refusal.is_given(values.type)
	types := readers.secret_types[use.purpose]
	not values.type in types
	why := $"secret {use.name} has the type {values.type}, which {use.attribute} does not take"
	problem := refusal.problem(use.attribute, why, $"Use a secret of type {concat(" or ", types)}.", use.name)
}

_data_problem(change, use, values) := refusal.problem(use.attribute, why, fix, use.name) if {
	use.purpose == "file"
	refusal.is_given(change.after.name)
	readers.refuses(values, use, change.after.name)
	why := $"{use.kind} {use.name} does not allow this cluster to read it"
	fix := $"Add {change.after.name} to the {use.kind}'s annotation {readers.permits[use.purpose]}, with commas and no spaces between names."
}

_double_sources(values) := {[source.secret[0].name, source.configmap[0].name] |
	some source in refusal.at(values, "rke_config.machine_selector_files.file_sources")
	refusal.is_given(source.secret[0].name)
	refusal.is_given(source.configmap[0].name)
}
