# METADATA
# title: The provider cannot read back the cluster that it updates
# description: |
#   Up to 3.0.2 (except 1.24.2) the provider models `admission_configuration` as a map of strings.
#   Choosing a Pod Security template in Rancher adds a list of plugins, which that map cannot hold.
#   A plan made with `-refresh=false` hides the problem: Rancher takes the update, and the apply
#   fails when the provider reads the cluster back.
# custom:
#   fix: Upgrade the provider to 3.1.0 or later.
#   basis: Recorded on a real server with provider 3.0.1.
#   triggers:
#     - types: [rancher2_cluster]
#       actions: [update]
#       has: [rke_config]
#       subject: clusters
package cattleguard.rules["provider-too-old"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.provider
import data.cattleguard.lib.result
import data.cattleguard.lib.run

findings contains result.error("refused", change, {
	"summary": $"fails: {provider.label(run.plan_of(change))} cannot read the admission plugins",
	"message": concat(" ", [
		$"The apply will fail after changing cluster {changes.name(change)}: it has admission plugins,",
		$"set outside Terraform, which {provider.label(run.plan_of(change))} cannot read back.",
	]),
	"fix": $"Upgrade the provider to 3.1.0 or later, which reads them:\n\n{provider.upgrade}",
	"cause": "old provider",
	"loses": "apply",
}) if {
	some change in input.selected
	provider.cannot_read_plugins(run.plan_of(change), change.before)
	provider.has_live_plugins(change.id)
}

decided contains result.ref(change) if {
	some change in input.selected
	not provider.cannot_read_plugins(run.plan_of(change), change.before)
}
