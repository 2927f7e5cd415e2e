# What Rancher and its webhook themselves write into a cluster's spec. A plan shows that as drift, though nobody set it.
package cattleguard.rules["set-in-rancher-erased"].rancher_writes

import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.settings
import data.cattleguard.lib.value

# Once for each cluster, Rancher moves an inline Harvester kubeconfig into a secret with such a name.
explain(_, item) if {
	["setting", "cloud-provider-config", reference] = item.key
	regex.match(`^secret://[^:]+:harvester-cloud-provider-config-`, $"{reference}")
}

# The webhook adds a flag while a Pod Security template is named. admission-weakened judges the template.
explain(change, item) if {
	["setting", "kube-apiserver-arg", flags] = item.key
	own := [flag |
		some flag in settings.as_list(flags)
		not endswith($"{flag}", "/rancher-psact.yaml")
	]
	own != settings.as_list(flags)
	own == settings.as_list(object.get(settings.global(change, "after"), "kube-apiserver-arg", null))
}

# Rancher's autoscaler sets the size of a pool that has bounds. The loss of the bounds is an item of its own.
explain(change, item) if {
	["quantity", key, _] = item.key
	pools.live_v2(live.items("provisioning_clusters")[change.id])[key].autoscaling
}

# Asked by an annotation, Rancher fills in an agent's scheduling defaults. It does so again whenever an apply sends the annotation.
explain(change, item) if {
	annotation := _scheduling_annotations[item.attribute]
	lower(value.text(change.after, ["annotations", annotation])) == "true"
	every path, _ in change.drifted {
		not _is_beside_scheduling(path, item.attribute)
	}
}

_scheduling_annotations := {
	"cluster_agent_deployment_customization": "provisioning.cattle.io/enable-scheduling-customization",
	"fleet_agent_deployment_customization": "provisioning.cattle.io/enable-fleet-scheduling-customization",
}

_is_beside_scheduling(path, block) if {
	startswith(path, $"{block}.")
	not startswith(path, $"{block}.scheduling_customization")
}
