# Gives the Pod Security settings of any cluster by its management id: now, and as the run leaves them.
#
# Settings have `psa` as lib.posture describes it, `disabled` if the admission plugin is off, and the `minor`
# version of Kubernetes. An imported or hosted cluster does not tell Rancher its defaults, and is taken to have none.
package cattleguard.lib.cluster_admission

import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.posture
import data.cattleguard.lib.rke1
import data.cattleguard.lib.rke1_update
import data.cattleguard.lib.rke2
import data.cattleguard.lib.value
import data.cattleguard.lib.version

now(id) := _settings(_sides(id).before, _minor(id, "before"))

# later counts an edited template as picked up, which happens at the cluster's next update.
later(id) := object.union(object.remove(settings, ["psa"]), {"psa": posture.once_edited(settings.psa)}) if {
	settings := _settings(_sides(id).after, _minor(id, "after"))
}

_settings(side, minor) := {"psa": _in_force(side), "disabled": side.disabled, "minor": minor}

_in_force(side) := {"source": $"the admission file {side.file}"} if {
	side.file != ""
} else := side.psa

_sides(id) := planned_sides(_planned[id]) if {
	planned_sides(_planned[id])
} else := {"before": side, "after": side} if {
	side := _side(_live_posture(id), false)
}

# planned_sides has what sets Pod Security before and after a change to a cluster that Rancher configures.
planned_sides(change) := {name: _side(both[name], _lacks_plugin(both[name])) | some name in ["before", "after"]} if {
	change.type == "rancher2_cluster_v2"
	both := rke2.postures(change, "sure")
}

planned_sides(change) := {name: _side(both[name], false) | some name in ["before", "after"]} if {
	change.type == "rancher2_cluster"
	rke1.is_provisioned(change)
	both := rke1_update.postures(change)
}

_side(whole, disabled) := {"psa": whole.psa, "file": whole.file, "disabled": disabled}

_lacks_plugin(whole) := count(whole.guards & {"PodSecurity"}) == 0

_live_posture(id) := rke2.live_posture(_provisioned[id]) if {
	_provisioned[id]
} else := rke1.as_stored(rke1.live_spec(live.items("clusters")[id])) if {
	live.items("clusters")[id].rancherKubernetesEngineConfig
} else := posture.none

_planned := index.unique({[clusters.management_id(change), change] |
	some change in clusters.planned
	change.action in {"update", "no-op"}
})

_provisioned := index.unique({[cluster.status.clusterName, cluster] |
	some cluster in live.items("provisioning_clusters")
	cluster.spec.rkeConfig
})

# A cluster whose version cannot be read is judged by the newest standard.
_minor(id, side) := version.parts(value.first(_versions(id, side)))[1] if {
	version.parts(value.first(_versions(id, side)))
} else := posture.pinned_minor("latest")

_versions(id, side) := array.concat(
	[value.text(_planned[id][side], path) | some path in clusters.version_paths],
	[
		value.text(_provisioned, [id, "spec", "kubernetesVersion"]),
		value.text(live.items("clusters"), [id, "rancherKubernetesEngineConfig", "kubernetesVersion"]),
	],
)
