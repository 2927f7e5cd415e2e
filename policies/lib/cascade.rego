# Tells a cluster that is destroyed from one that is only detached, and what goes with the first.
package cattleguard.lib.cascade

import data.cattleguard.lib.changes
import data.cattleguard.lib.value

clusters := array.concat(changes.destroyed("rancher2_cluster"), changes.destroyed("rancher2_cluster_v2"))

management_id(change) := value.first([value.text(change.before, "cluster_v1_id"), change.id])

# imported is true where Rancher did not make the cluster, so that deleting it only detaches it.
# A cluster with no sign either way counts as provisioned.
imported(change) if {
	change.type == "rancher2_cluster_v2"
	change.before.rke_config == []
	not _administrated(change)
}

imported(change) if {
	change.type == "rancher2_cluster"
	change.before.driver in {"imported", "k3s", "k3os", "rke2", "rancherd"}
	not _administrated(change)
}

imported(change) if {
	some hosted in ["eks_config_v2", "aks_config_v2", "gke_config_v2"]
	change.before[hosted][0].imported == true
}

# One that waits for its agent has no driver yet, and nothing to provision from.
imported(change) if {
	change.type == "rancher2_cluster"
	change.before.driver == ""
	change.before.rke_config == []
	not _administrated(change)
	every name, block in change.before {
		not _provisions(name, block)
	}
}

_provisions(name, block) if {
	regex.match(`^(eks|aks|gke|oke)_config`, name)
	not block in value.blanks
}

_administrated(change) if change.before.annotations[_administrated_key] == "true"

_administrated(change) if input.live.clusters.items[management_id(change)].annotations[_administrated_key] == "true"

_administrated_key := "provisioning.cattle.io/administrated"

_doomed contains management_id(change) if {
	some change in clusters
	not imported(change)
}

# with_cluster is true for an object in a cluster that the plan destroys. The cluster's finding covers it.
with_cluster(change) if change.cluster in _doomed

# destroyed is changes.destroyed, less what goes with its cluster.
destroyed(type) := [change | some change in changes.destroyed(type); not with_cluster(change)]

# covered lists the addresses that need no check of their own.
covered(type) := {change.address | some change in changes.destroyed(type); with_cluster(change)}
