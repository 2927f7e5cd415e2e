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
import data.cattleguard.lib.settings
import data.cattleguard.lib.value
import data.cattleguard.lib.version

now(id) := _settings(id, "before")

# later counts an edited template as picked up, which happens at the cluster's next update.
later(id) := object.union(object.remove(sent, ["psa"]), {"psa": posture.once_edited(sent.psa)}) if {
	sent := _settings(id, "after")
}

# tells_its_defaults is true if Rancher configures the cluster's API server.
tells_its_defaults(id) if _planned_postures(_planned[id])

tells_its_defaults(id) if _live_posture(id)

_settings(id, side) := {"psa": _in_force(id, whole), "disabled": _is_disabled(id, side), "minor": _minor(id, side)} if {
	whole := _posture(id, side)
}

# K3s has no profiles, so that key sets nothing there.
_in_force(id, whole) := {"source": $"the admission file {whole.file}"} if {
	whole.file != ""
} else := posture.no_psa if {
	whole.psa == rke2.cis
	contains(_version(id, "before"), "k3s")
} else := whole.psa

default _is_disabled(_, _) := false

# Only a plan shows the flag that disables a plugin.
_is_disabled(id, side) if {
	_planned[id].type == "rancher2_cluster_v2"
	guards := _planned_postures(_planned[id])[side].guards
	not "PodSecurity" in guards
}

_posture(id, side) := _planned_postures(_planned[id])[side] if {
	_planned_postures(_planned[id])
} else := _live_posture(id) if {
	_live_posture(id)
} else := posture.none

_planned_postures(change) := rke1_update.postures(change) if {
	change.type == "rancher2_cluster"
	rke1.is_provisioned(change)
}

_planned_postures(change) := rke2.postures(change, _reading(change)) if change.type == "rancher2_cluster_v2"

default _reading(_) := "sure"

# A selector that only may match the servers counts if they would then enforce more.
_reading(change) := "possible" if {
	settings.server_selectors(change, "after", "possible") != settings.server_selectors(change, "after", "sure")
	_strictness(rke2.postures(change, "possible").after) > _strictness(rke2.postures(change, "sure").after)
}

_strictness(whole) := posture.levels[posture.level(whole.psa, "enforce")]

_live_posture(id) := rke2.live_posture(_provisioned[id]) if {
	_provisioned[id]
} else := rke1.as_stored(rke1.live_spec(cluster)) if {
	cluster := live.items("clusters")[id]
	cluster.rancherKubernetesEngineConfig
}

_planned := index.unique({[clusters.management_id(change), change] |
	some change in clusters.planned
	change.action in {"update", "no-op"}
})

_provisioned := index.unique({[cluster.status.clusterName, cluster] |
	some cluster in live.items("provisioning_clusters")
	cluster.spec.rkeConfig
})

# A cluster whose version cannot be read is judged by the newest standard.
_minor(id, side) := minor if {
	minor := version.parts(_version(id, side))[1]
} else := posture.pinned_minor("latest")

_version(id, side) := value.first(array.concat(
	[value.text(_planned[id][side], path) | some path in clusters.version_paths],
	[
		value.text(_provisioned, [id, "spec", "kubernetesVersion"]),
		value.text(live.items("clusters"), [id, "rancherKubernetesEngineConfig", "kubernetesVersion"]),
		value.text(live.items("clusters"), [id, "version", "gitVersion"]),
	],
))
