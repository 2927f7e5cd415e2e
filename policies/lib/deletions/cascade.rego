# Tells a cluster that is destroyed from one that is only detached, and what goes with the first.
package cattleguard.lib.cascade

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.value

# deleted_clusters are those that the run destroys or detaches.
deleted_clusters := array.concat(changes.destroyed("rancher2_cluster"), changes.destroyed("rancher2_cluster_v2"))

# imported is true where Rancher did not make the cluster, so that deleting it only detaches it.
# A cluster with no sign either way counts as provisioned.
imported(change) if {
	looks_imported(change)
	not _administrated_on_server(change)
}

imported(change) if {
	change.type == "rancher2_cluster"
	change.before.driver in {"k3s", "k3os", "rke2", "rancherd"}
	not _administrated_in_state(change)
	not _administrated_on_server(change)
}

imported(change) if {
	some hosted in ["eks_config_v2", "aks_config_v2", "gke_config_v2"]
	change.before[hosted][0].imported == true
}

# looks_imported is true where only an annotation on the server could still show that Rancher made the cluster.
looks_imported(change) if {
	_has_nothing_to_provision(change)
	not _administrated_in_state(change)
}

_has_nothing_to_provision(change) if {
	change.type == "rancher2_cluster_v2"
	change.before.rke_config == []
}

_has_nothing_to_provision(change) if {
	change.type == "rancher2_cluster"
	change.before.driver == "imported"
}

# One that waits for its agent has no driver yet.
_has_nothing_to_provision(change) if {
	change.type == "rancher2_cluster"
	change.before.driver == ""
	every name, block in change.before {
		not _provisions(name, block)
	}
}

_provisions(name, block) if {
	regex.match(`^((rke|eks|aks|gke|oke)_config|cluster_template_revision_id)`, name)
	not block in value.blanks
}

_administrated_in_state(change) if change.before.annotations[_administrated] == "true"

_administrated_on_server(change) if input.live.clusters.items[clusters.management_id(change)].annotations[_administrated] == "true"

_administrated := "provisioning.cattle.io/administrated"

# is_local is true for the cluster that Rancher itself runs on, which it refuses to delete.
is_local(change) if change.id in {"local", "fleet-local/local"}

# doomed has the ids of the clusters that are destroyed.
doomed := {clusters.management_id(change) |
	some change in deleted_clusters
	not imported(change)
	not is_local(change)
}

# with_cluster is true for an object in a cluster that its own plan destroys. The cluster's finding covers it.
with_cluster(change) if [change.plan, change.cluster] in _doomed_by_plan

_doomed_by_plan := {[change.plan, clusters.management_id(change)] |
	some change in deleted_clusters
	clusters.management_id(change) in doomed
}
