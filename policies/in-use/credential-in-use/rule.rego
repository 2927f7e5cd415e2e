# METADATA
# title: A cloud credential that is in use is deleted
# description: |
#   Rancher refuses to delete a credential that a cluster names (422) or a node template uses (405),
#   which leaves the apply half done. From 2.14 it also refuses for a machine pool's own credential.
#
#   It does not check etcd S3 backups or hosted clusters. There the deletion goes through, and
#   backups, scaling or upgrades fail later. Both outcomes are errors.
# custom:
#   fix: Move its users to another credential in one apply, and delete it in the next.
#   basis: The cluster's refusal is recorded on a real server. The other users rest on reading Rancher's source.
#   limits: |
#     Credentials are Kubernetes secrets, which the read-only role may not list. With that role users
#     are still found, but deleting an unused credential is unverified.
#   triggers:
#     - types: [rancher2_cloud_credential]
#       actions: [delete, replace]
#       subject: cloud_credentials
#       lookups: [provisioning_clusters, clusters, node_templates]
package cattleguard.rules["credential-in-use"]

import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.fleet
import data.cattleguard.lib.live
import data.cattleguard.lib.order
import data.cattleguard.lib.text
import data.cattleguard.lib.version

findings contains cause.finding(change, {
	"severity": "error",
	"message": _message(changes.name(change), refusing, users),
	"fix": "Use two applies: first move its users to another credential, then delete it.",
	"loses": users,
}) if {
	some change in changes.destroyed("rancher2_cloud_credential")
	refusing := {user.label | some user in _guarded[change.id]; not order.gone_before(change, user.id)}
	users := refusing | {label | some label in _unguarded[change.id]}
	count(users) > 0
}

_message(name, refusing, users) := concat(" ", [
	$"The apply will fail: cloud credential {name} is used by {text.join(users)},",
	$"and Rancher refuses with {_status(min(refusing))} to delete it.",
]) if {
	count(refusing) > 0
} else := $"Breaks {text.join(users)}: Rancher will allow deleting cloud credential {name}, which it still needs."

_status(user) := 405 if {
	startswith(user, "node template")
} else := 422

_guarded[cluster.credential] contains {"id": id, "label": $"cluster {cluster.name}"} if some id, cluster in fleet.now

_guarded[template.cloudCredentialId] contains {"id": id, "label": $"node template {template.name}"} if {
	some id, template in live.items("node_templates")
}

_guarded[pool.credential] contains {"id": id, "label": $"{pool.name} of cluster {cluster.name}"} if {
	version.parts(input.server.version) >= [2, 14]
	some id, cluster in fleet.now
	some pool in cluster.pools
}

_unguarded[pool.credential] contains $"{pool.name} of cluster {cluster.name}" if {
	some cluster in fleet.later
	some pool in cluster.pools
}

_unguarded[cluster.s3_credential] contains $"the etcd S3 backup of cluster {cluster.name}" if some cluster in fleet.later

_unguarded[credential] contains $"hosted cluster {cluster.name}" if {
	some id, cluster in live.items("clusters")
	not id in _rewritten
	some config, field in {
		"eksConfig": "amazonCredentialSecret",
		"aksConfig": "azureCredentialSecret",
		"gkeConfig": "googleCredentialSecret",
	}
	credential := cluster[config][field]
}

_unguarded[credential] contains $"hosted cluster {changes.name(change)}" if {
	some change in changes.of("rancher2_cluster")
	some config, field in {
		"eks_config_v2": "cloud_credential_id",
		"aks_config_v2": "cloud_credential_id",
		"gke_config_v2": "google_credential_secret",
	}
	credential := change.after[config][0][field]
}

_rewritten contains change.id if {
	some change in changes.of("rancher2_cluster")
	change.action in {"update", "delete", "replace"}
}
