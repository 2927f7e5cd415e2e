# METADATA
# title: The apply erases what was set in Rancher
# description: |
#   Any update of a `rancher2_cluster_v2` sends the whole cluster, built from the configuration, even if
#   only a label changes. What someone has set in Rancher goes:
#
#   - What the plan shows being taken back, among its other changes: taints, labels, registries, agent
#     variables, machine settings, the upgrade strategy, a pool that was scaled down.
#   - What was set after the plan was made, which it cannot show.
#   - What the provider has no attribute for: a pool's autoscaling bounds and user data, the retention of S3
#     snapshots, the webhook's deployment settings, and the provision generation, whose loss restarts every node.
#
#   The rule does not report what Rancher itself wrote: the secret that it moves a Harvester `cloud-provider-config`
#   into, the webhook's Pod Security flag, the size of a pool that it scales, and an agent's scheduling defaults.
#
#   Pools that lose machines, admission control and safeguards have rules of their own.
# custom:
#   fix: Adopt the change in the configuration, or waive this finding if it is meant to go.
#   basis: Taints, mirrors, labels and the Harvester secret are recorded on a real server. The rest rests on reading source.
#   limits: |
#     Of what was set after the plan, only labels, taints, mirrors, agent variables, S3 snapshots and the
#     authorized endpoint are compared. A snapshot from an earlier release lacks a pool's user data and the
#     webhook's settings; on Rancher 2.15 and later, which have them, that is an advisory check.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       subject: provisioning_clusters
#       new_fields: [provisioning_clusters]
#       later: true
package cattleguard.rules["set-in-rancher-erased"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.edition
import data.cattleguard.lib.live
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.lib.version
import data.cattleguard.rules["set-in-rancher-erased"].erasure
import data.cattleguard.rules["set-in-rancher-erased"].rancher_writes

findings contains result.warning("overwrites", change, {
	"attribute": min({item.attribute | some item in erased}),
	"summary": $"erases {summaries.list(texts)}, set in Rancher",
	"cause": summaries.cause(texts),
	"message": $"Erases what was set in Rancher on cluster {changes.name(change)}: {text.join(texts)}.",
	"fix": _fix({item.hcl | some item in erased}),
	"size": count(erased),
	"loses": {item.key | some item in undone},
}) if {
	some change in input.selected
	undone := erasure.of(change)
	erased := {item |
		some item in undone
		not rancher_writes.explain(change, item)
	}
	count(erased) > 0
	texts := {item.text | some item in erased}
}

unverified contains result.advisory(change, "not-in-snapshot", reason) if {
	version.parts(input.server.version) >= [2, 15]
	live.whole("provisioning_clusters")
	not edition.has_fields_of("provisioning_clusters", 3)
	reason := "the snapshot is from an earlier release, which kept neither a pool's user data nor the webhook's settings; take a new one"
	some change in input.selected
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
