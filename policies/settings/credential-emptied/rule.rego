# METADATA
# title: A credential is emptied
# description: |
#   The usual cause is a variable that the pipeline did not set. Terraform hides the value, so the plan
#   looks like any rotation.
#
#   | What is emptied | What happens |
#   |-|-|
#   | a value in a secret | the secret is stored with the empty value |
#   | a user name or password of a `rancher2_registry` | the login is stored without it |
#   | the login or client certificate of a cluster's registry | the nodes pull without it |
#   | the cloud credential of a pool, or of the cluster that it falls back on | Rancher calls the cloud without it |
#   | a key or password in a cloud credential | Rancher keeps the old one, and later plans show no diff |
# custom:
#   fix: Give it a value. If that comes from a variable, check that the pipeline sets the variable.
#   basis: Secrets, registry logins and cloud credentials were emptied on a real server. What clusters then do rests on reading source.
#   limits: A key that leaves a secret altogether is not judged, and nor is a value that is not known until apply.
#   triggers:
#     - {types: [rancher2_secret, rancher2_secret_v2], actions: [update], changed: [data], reads: []}
#     - {types: [rancher2_registry], actions: [update], changed: [registries], reads: []}
#     - types: [rancher2_cloud_credential]
#       actions: [update]
#       changed:
#         - amazonec2_credential_config
#         - azure_credential_config
#         - digitalocean_credential_config
#         - google_credential_config
#         - harvester_credential_config
#         - linode_credential_config
#         - nutanix_credential_config
#         - openstack_credential_config
#         - s3_credential_config
#         - vsphere_credential_config
#       reads: []
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - cloud_credential_secret_name
#         - rke_config.machine_pools.cloud_credential_secret_name
#         - rke_config.registries.configs.auth_config_secret_name
#         - rke_config.registries.configs.tls_secret_name
#       reads: []
package cattleguard.rules["credential-emptied"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.edits
import data.cattleguard.lib.pools
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.warning("breaks", change, {
	"attribute": $"data.{key}",
	"summary": $"empties {key} in {changes.in_brief(change)}",
	"message": $"Empties {key} in {changes.in_brief(change)}. Whatever reads it gets an empty value, and the old one is gone.",
	"loses": key,
}) if {
	some change in input.selected
	some key, held in value.fields(change.before, "data")
	not held in value.blanks
	change.after.data[key] == ""
}

findings contains result.warning("breaks", change, {
	"attribute": $"registries.{field}",
	"summary": $"empties the {field} for registry {old.address}",
	"message": $"Empties the {field} for {old.address} in {changes.in_brief(change)}. Pulls that need the login fail.",
	"loses": [old.address, field],
}) if {
	some change in input.selected
	some old in edits.old_items(change, "registries")
	some new in edits.new_items(change, "registries")
	old.address == new.address
	some field in ["username", "password"]
	edits.is_emptied({"before": old, "after": new}, field)
}

findings contains result.warning("ignored", change, {
	"attribute": path,
	"summary": $"{field} is empty, so {changes.in_brief(change)} keeps its old one",
	"message": $"The {field} of {changes.in_brief(change)} is empty. Rancher keeps the old one, and later plans do not show that.",
	"loses": path,
}) if {
	some change in input.selected
	some path, _ in change.changed
	[block, field] := split(path, ".")
	endswith(block, "_credential_config")
	field in _cloud_keys
	count(edits.new_items(change, block)) > 0
	edits.is_emptied(change, path)
}

findings contains result.warning("breaks", change, {
	"attribute": path,
	"summary": $"pulls from {old.hostname} without its {what}",
	"message": $"Cluster {changes.name(change)} loses its {what} for registry {old.hostname}. Pulls that need it fail.",
	"size": result.whole_cluster,
	"loses": [old.hostname, field],
}) if {
	some change in input.selected
	some old in edits.old_items(change, "rke_config.registries.configs")
	some new in edits.new_items(change, "rke_config.registries.configs")
	old.hostname == new.hostname
	some field, what in {"auth_config_secret_name": "login", "tls_secret_name": "client certificate"}
	edits.is_emptied({"before": old, "after": new}, field)
	path := $"rke_config.registries.configs.{field}"

	# set-in-rancher-erased reports that.
	not change.drifted[path]
}

findings contains result.warning("breaks", change, {
	"attribute": _credential_path(change),
	"summary": $"leaves {summaries.list(names)} without a cloud credential",
	"message": $"Cluster {changes.name(change)} has no cloud credential left for {text.join(names)}. {_without_credential}",
	"fix": "Name a credential in cloud_credential_secret_name, on the cluster or on each pool.",
	"size": result.whole_cluster,
	"loses": names,
}) if {
	some change in input.selected
	both := pools.sides(change)
	names := {new.name |
		some key, new in both.after
		_credential(change.before, both.before[key]) != ""
		_credential(change.after, new) == ""
	}
	count(names) > 0
}

_cloud_keys := {
	"access_key", "access_token", "auth_encoded_json", "client_id", "client_secret", "kubeconfig_content",
	"password", "secret_key", "subscription_id", "token", "username",
}

_without_credential := "Rancher cannot create or delete those machines, unless it has access to the cloud in another way."

_credential(cluster, pool) := value.first([value.text(pool, "credential"), value.text(cluster, "cloud_credential_secret_name")])

_credential_path(change) := "cloud_credential_secret_name" if {
	change.changed.cloud_credential_secret_name
} else := "rke_config.machine_pools.cloud_credential_secret_name"
