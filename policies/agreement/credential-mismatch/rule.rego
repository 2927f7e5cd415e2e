# METADATA
# title: A cloud credential is of the wrong kind for its use
# description: |
#   Rancher hands a pool's driver the fields of the pool's cloud credential, or else of the cluster's. It does not ask
#   which driver the credential is for. If the credential is for another cloud, the driver has no login, so no machine
#   of the pool can be created or deleted. Likewise, etcd snapshots go to S3 only with a credential that has S3 keys.
#
#   Credentials for S3 and for EC2 have the same keys, so each serves for the other.
# custom:
#   fix: Name a credential of the kind that the finding gives.
#   basis: Rancher takes such a cluster. What then fails rests on reading Rancher's source.
#   limits: |
#     Only credentials that the run manages are compared. A pool is left alone if its machine config has a login
#     of its own. An instance role may stand in for AWS keys, which is why this is a warning.
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config]}
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - cloud_credential_secret_name
#         - rke_config.machine_pools.cloud_credential_secret_name
#         - rke_config.machine_pools.machine_config.kind
#         - rke_config.etcd.s3_config.cloud_credential_name
#       reads: []
package cattleguard.rules["credential-mismatch"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.pool_configs
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.value

findings contains result.warning("breaks", change, {
	"attribute": named.attribute,
	"item": key,
	"summary": $"{pool.name} is on {wanted}, and its credential is for {credential.cloud}",
	"message": concat(" ", [
		$"Rancher cannot create or delete the machines of {pool.name} of cluster {pool.ref.name}:",
		$"they are on {wanted}, and cloud credential {credential.name} is for {credential.cloud}.",
	]),
	"fix": $"Set the pool's cloud_credential_secret_name to a credential that has a {wanted}_credential_config.",
	"loses": [key, wanted, credential.cloud],
}) if {
	some change in input.selected
	some key, pool in pool_configs.placed(change, "after")
	named := _named_for(pool, change.after)
	not _ran_with(change, pool, named)
	credential := _credential(change, named)
	wanted := trim_suffix(pool_configs.driver_of(change, pool), "_config")
	not _serves(credential.cloud, wanted)
	not _may_have_own_login(change, pool)
}

findings contains result.warning("breaks", change, {
	"attribute": _backup_attribute,
	"summary": $"etcd snapshots go to S3 with a credential for {credential.cloud}",
	"message": concat(" ", [
		$"The etcd snapshots of cluster {change.after.name} will not reach S3:",
		$"cloud credential {credential.name} is for {credential.cloud}, and has no S3 keys.",
	]),
	"fix": "Set cloud_credential_name to a credential that has an s3_credential_config.",
	"loses": ["backup", credential.cloud],
}) if {
	some change in input.selected
	refusal.brings(change, _backup_attribute)
	some id in refusal.at(change.after, _backup_attribute)
	credential := _credential(change, {"attribute": _backup_attribute, "id": id})
	not _serves(credential.cloud, "s3")
}

_backup_attribute := "rke_config.etcd.s3_config.cloud_credential_name"

_named_for(pool, values) := {"attribute": "rke_config.machine_pools.cloud_credential_secret_name", "id": pool.credential} if {
	pool.credential != ""
} else := {"attribute": "cloud_credential_secret_name", "id": value.text(values, "cloud_credential_secret_name")}

_ran_with(change, pool, named) if {
	old := pool_configs.placed_before(change)[pool.key]
	old.kind == pool.kind
	_named_for(old, change.before).id == named.id
}

_credential(change, named) := _describe(refusal.made_for(change, named.attribute).after) if {
	named.id == "(unknown)"
} else := _existing[named.id]

_existing := index.unique({[change.id, _describe(change.after)] |
	some change in changes.of("rancher2_cloud_credential")
	change.action in {"no-op", "update"}
})

_describe(values) := {"name": values.name, "cloud": trim_suffix(pool_configs.driver(values), "_credential_config")}

_serves(cloud, wanted) if cloud == wanted

_serves(cloud, wanted) if {cloud, wanted} == {"s3", "amazonec2"}

_may_have_own_login(change, pool) if {
	some config in pool_configs.candidates(change, pool)
	some field in ["password", "token", "access_token", "client_secret", "auth_encoded_json", "application_credential_secret"]
	value.text(config.after, [pool_configs.driver(config.after), 0, field]) != ""
}
