# METADATA
# title: The apply erases what was set in Rancher
# description: |
#   Any update of a `rancher2_cluster_v2` sends the whole cluster, built from the configuration, even if
#   only a label changes. What someone has set in Rancher goes:
#
#   - What the plan shows being taken back, among its other changes: taints, labels, registries, agent
#     variables, machine settings, the upgrade strategy, a pool that was scaled down.
#   - What was set after the plan was made, which it cannot show.
#   - What the provider has no attribute for: a pool's autoscaling bounds, the retention of S3 snapshots,
#     and the provision generation, whose loss restarts every node.
#
#   Pools that lose machines, admission control and safeguards have rules of their own.
# custom:
#   fix: Adopt the change in the configuration, or waive this finding if it is meant to go.
#   basis: Taints, mirrors and labels are recorded on a real server. The rest rests on reading the provider's source.
#   limits: |
#     Of what was set after the plan, only labels, taints, mirrors, agent variables, S3 snapshots and the
#     authorized endpoint are compared.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       subject: provisioning_clusters
#       new_fields: [provisioning_clusters]
#       later: true
package cattleguard.rules["set-in-rancher-erased"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.rules["set-in-rancher-erased"].erasure

findings contains result.warning("overwrites", change, {
	"attribute": min({item.attribute | some item in erased}),
	"message": $"Erases what was set in Rancher on cluster {changes.name(change)}: {text.join({item.text | some item in erased})}.",
	"fix": _fix({item.hcl | some item in erased}),
	"size": count(erased),
	"loses": {item.key | some item in erased},
}) if {
	some change in input.selected
	erased := erasure.of(change)
	count(erased) > 0
}

_fix(snippets) := concat(" ", [
	"This provider cannot express that, so every update of the cluster erases it.",
	"Set it again after the apply, or change the cluster only in Rancher.",
]) if {
	snippets == {erasure.inexpressible}
} else := $"Adopt it, by adding this to the cluster where each comment says:\n\n{concat("\n", hcl)}" if {
	hcl := snippets - {"", erasure.inexpressible}
	count(hcl) > 0
} else := "Copy the old values from the plan into the configuration, or waive this finding if they are meant to go."
