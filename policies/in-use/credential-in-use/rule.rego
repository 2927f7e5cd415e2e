# METADATA
# title: A cloud credential that is in use is deleted
# description: |
#   Rancher refuses to delete a credential that a cluster names (422) or a node template uses (405),
#   which leaves the apply half done. From 2.14 it also refuses for a machine pool's own credential.
#
#   Rancher does not check whether etcd's S3 backups or a hosted cluster use the credential. In those cases the deletion
#   goes through, and backups, scaling or upgrades fail later. Both outcomes are errors.
# custom:
#   fix: Move its users to another credential in one apply, and delete it in the next.
#   basis: The cluster's refusal is recorded on a real server. The other uses rest on reading Rancher's source.
#   limits: |
#     Credentials are Kubernetes secrets, which the read-only role may not list. With that role, the rule still finds
#     whatever uses a credential. But the deletion of a credential that nothing uses is unverified.
#   triggers:
#     - types: [rancher2_cloud_credential]
#       actions: [delete, replace]
#       subject: cloud_credentials
#       lookups: [provisioning_clusters, clusters, node_templates]
package cattleguard.rules["credential-in-use"]

import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.usage

findings contains result.error(effect, change, cause.explained(change, {
	"summary": _in_brief(effect, changes.name(change)),
	"message": message,
	"evidence": usage.elsewhere(change, users),
	"fix": "Use two applies: first move its users to another credential, then delete it.",
	"clusters": usage.clusters_of(users),
	"size": count(usage.labels(users)),
	"loses": {[user.name, object.get(user, "part", "")] | some user in users},
	"formerly": usage.labels(users),
})) if {
	some change in input.selected
	refusing := usage.blocking(change, "credential", change.id)
	users := refusing | usage.stranded("credential", change.id)
	count(users) > 0
	[effect, message] := _outcome(changes.name(change), usage.labels(refusing), text.join(usage.labels(users)))
}

_outcome(name, refusing, users) := ["refused", message] if {
	count(refusing) > 0
	status := _status(min(refusing))
	message := $"The apply will fail: cloud credential {name} is used by {users}, and Rancher refuses with {status} to delete it."
} else := ["breaks", $"Breaks {users}: Rancher will allow deleting cloud credential {name}, which it still needs."]

_in_brief("refused", name) := $"refused: cloud credential {name} is deleted while in use"

_in_brief("breaks", name) := $"loses cloud credential {name}, which is still needed"

_status(user) := 405 if {
	startswith(user, "node template")
} else := 422
