# METADATA
# title: An imported cluster's other node groups are deleted
# description: |
#   While an imported EKS, AKS or GKE cluster lists no node groups, Rancher leaves those in the cloud
#   alone. Once it lists one, Rancher's operator makes the cloud match the list, and deletes every managed
#   group that is not on it. Neither the plan nor Rancher shows those groups before the import.
# custom:
#   fix: List every node group that the cluster has, or none.
#   basis: Rests on reading the source of the EKS operator; the AKS and GKE operators are taken to do the same.
#   triggers:
#     - types: [rancher2_cluster]
#       actions: [create, update, replace]
#       has: [eks_config_v2, aks_config_v2, gke_config_v2]
package cattleguard.rules["import-takes-node-groups"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text

findings contains result.warning("destroys", change, {
	"attribute": $"{config}.{list}",
	"summary": $"deletes every node group but {summaries.list(listed)}",
	"cause": summaries.cause(listed),
	"message": $"Deletes every node group of imported cluster {changes.name(change)} but {text.join(listed)}, if it has others.",
	"size": result.whole_cluster,
	"loses": listed,
}) if {
	some change in input.selected
	some config, list in {"eks_config_v2": "node_groups", "aks_config_v2": "node_pools", "gke_config_v2": "node_pools"}
	change.after[config][0].imported == true
	count(change.pools.before) == 0
	listed := object.keys(change.pools.after)
	count(listed) > 0
}
