# METADATA
# title: A node's drain cannot finish
# description: |
#   Rancher drains a machine that it removes or rebuilds if its pool has `drain_before_delete`. It drains a node that it
#   upgrades or restarts if `upgrade_strategy` says so, and the cluster has more than one. A drain evicts each pod, and
#   Kubernetes refuses that for ever under a disruption budget that cannot allow it even when all its pods are healthy:
#
#   - `maxUnavailable` is 0, or `minAvailable` is all of its pods. A percentage is rounded up, so 67% of three is three.
#   - It sets neither limit, or it needs a number of replicas and its pods have none, as bare pods and a DaemonSet's do not.
#   - A second budget selects the same pod.
#
#   The drains of `upgrade_strategy` also stop at a pod with an `emptyDir` unless `delete_empty_dir_data` is set, at a pod
#   with no controller unless `force` is, and at a DaemonSet's pod if `ignore_daemon_sets` is off. Neither `timeout` nor
#   `ignore_errors` lets such a drain go on. `disable_eviction` passes over every budget, and a note then names those that it breaks.
#
#   A budget is left out if its operator lifts it once the node is cordoned, as Longhorn, Rook, KubeVirt and the operators of
#   Postgres and Elasticsearch do.
# custom:
#   fix: Before the apply, change each budget or drain option that stops the drain.
#   basis: |
#     Which budgets refuse an eviction is confirmed against Kubernetes' own disruption controller and eviction API. When
#     Rancher drains, and what it does then, rests on reading its source and Cluster API's. No cloud's drain was tried,
#     and no operator was run.
#   limits: |
#     A budget is counted against the pods that exist now. The upgrade of an RKE1 cluster is not covered, and neither is a
#     restart that an edited secret causes. An operator that cannot lift its budget, as with a database of one instance, is not seen.
#   triggers:
#     - types: [rancher2_cluster_v2, rancher2_cluster]
#       actions: [update]
#       changed:
#         - rke_config.machine_pools.name
#         - rke_config.machine_pools.quantity
#         - rke_config.machine_pools.machine_config
#         - rke_config.nodes.address
#         - eks_config_v2.node_groups
#         - aks_config_v2.node_pools
#         - gke_config_v2.node_pools
#       when: machines go
#       reads: []
#       lookups: &inside [cluster_nodes, disruption_budgets, workloads]
#       evidence: [clusters]
#       later: true
#     - types: [rancher2_machine_config_v2]
#       actions: [update]
#       changed:
#         [amazonec2_config, azure_config, digitalocean_config, google_config, harvester_config,
#         linode_config, nutanix_config, openstack_config, vsphere_config]
#       reads: []
#       lookups: *inside
#       evidence: [clusters, machine_configs]
#       later: true
#     - types: [rancher2_node_pool]
#       actions: [update, delete, replace]
#       when: machines go
#       lookups: *inside
#       lookups_by_id: [nodes]
#       evidence: [clusters]
#       later: true
#     - types: [rancher2_cluster_v2, rancher2_cluster]
#       actions: [update]
#       changed:
#         - kubernetes_version
#         - rke2_config.version
#         - k3s_config.version
#         - default_pod_security_admission_configuration_template_name
#         - local_auth_endpoint.enabled
#         - rke_config.etcd
#         - rke_config.registries
#         - rke_config.machine_global_config
#         - rke_config.machine_selector_config
#         - rke_config.machine_selector_files
#         - rke_config.machine_pools.machine_labels
#         - rke_config.machine_pools.taints
#       when: restarts drain
#       reads: []
#       lookups: *inside
#       evidence: [clusters]
#       later: true
package cattleguard.rules["drain-blocked"]

import data.cattleguard.lib.departures
import data.cattleguard.lib.index
import data.cattleguard.lib.nodes
import data.cattleguard.lib.result
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.rules["drain-blocked"].budgets
import data.cattleguard.rules["drain-blocked"].drains
import data.cattleguard.rules["drain-blocked"].options

findings contains result.warning(min(stops).drain.effect, change, {
	"attribute": min(stops).drain.attribute,
	"clusters": {cluster},
	"summary": $"a drain {verb} hang on {summaries.list({stop.obstacle.name | some stop in stops})}",
	"message": $"Drains nodes of cluster {cluster.name}, and that {verb} hang on pods that cannot be evicted. {outcomes}",
	"together": concat("", ["Drains nodes of {clusters}, and that ", verb, " hang on pods that cannot be evicted. ", outcomes]),
	"evidence": text.lines({$"in {cluster.name}, {stop.obstacle.why}" | some stop in stops}),
	"fix": concat(" ", {stop.obstacle.fix | some stop in stops}),
	"size": count({stop.obstacle.id | some stop in stops}),
	"loses": {stop.obstacle.id | some stop in stops},
}) if {
	some change in input.selected
	some cluster, stops in index.group({[drain.cluster, {"drain": drain, "obstacle": obstacle}] |
		some drain in drains.of(change)
		some obstacle in _obstacles(drain)
	})
	verb := _verb(stops)
	outcomes := concat(" ", {stop.drain.outcome | some stop in stops})
}

findings contains result.note(change, {
	"attribute": min(overriding).attribute,
	"summary": "its drains pass over disruption budgets",
	"message": $"No budget holds up the drains of cluster {min(overriding).cluster.name}, since disable_eviction deletes the pods outright.",
	"evidence": text.lines({budget.why | some budget in union({_budgets_met(drain) | some drain in overriding})}),
}) if {
	some change in input.selected
	overriding := {drain |
		some drain in drains.of(change)
		drain.options.disable_eviction == true
		count(_budgets_met(drain)) > 0
	}
	count(overriding) > 0
}

unverified contains check if {
	some change in input.selected
	count(drains.of(change)) > 0
	some check in departures.unplaced(change)
}

decided contains result.ref(change) if {
	some change in input.selected
	not departures.may_have_unknown_users(change)
	every drain in drains.of(change) {
		nodes.has_none(drain.cluster.id)
	}
}

# An obstacle has an `id`, a `name`, the `nodes` that its pods are on, a `fix`, and says `why` it stops a drain.
_obstacles(drain) := _met(drain, options.obstacles(drain.cluster.id, drain.options)) if {
	drain.options.disable_eviction == true
} else := _met(drain, options.obstacles(drain.cluster.id, drain.options)) | _budgets_met(drain)

_budgets_met(drain) := _met(drain, budgets.obstacles(drain.cluster.id))

_met(drain, obstacles) := {obstacle |
	some obstacle in obstacles
	count(obstacle.nodes & (drain.gone | drain.doubtful)) > 0
}

_verb(stops) := "will" if {
	some stop in stops
	departures.take_one_of({stop.drain}, stop.obstacle.nodes)
} else := "may"
