# Finds the volume claims, in any namespace, whose storage an app provides.
package cattleguard.rules["app-uninstalled"].storage

import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.value

# dependants maps the id of each such claim to what it loses.
dependants(change, resources) := {id: loss |
	release := _release(change, resources)
	_may_provide_storage(release)
	some id, claim in live.inside("claims", change.cluster)
	loss := _loss(release, _backing(change.cluster, id, claim))
}

# by_chart_name are the claims that the chart's name alone gives away. Stored waivers go by these.
by_chart_name(change) := {id |
	pattern := _drivers_of_charts[value.text(change.before, "chart_name")]
	some id, claim in live.inside("claims", change.cluster)
	regex.match(pattern, _annotation(claim, "volume.kubernetes.io/storage-provisioner"))
}

# Some of these register their driver only once they run, so that nothing in the release shows it.
_drivers_of_charts := {
	"aws-ebs-csi-driver": `^ebs\.csi\.aws\.com$`,
	"csi-driver-nfs": `^nfs\.csi\.k8s\.io$`,
	"harvester-csi-driver": `^driver\.harvesterhci\.io$`,
	"local-path-provisioner": `local-path`,
	"longhorn": `^driver\.longhorn\.io$`,
	"longhorn-crd": `^driver\.longhorn\.io$`,
	"openebs": `openebs\.io`,
	"rancher-vsphere-csi": `^csi\.vsphere\.vmware\.com$`,
	"rook-ceph": `csi\.ceph\.com$`,
	"rook-ceph-cluster": `csi\.ceph\.com$`,
}

_release(change, resources) := {
	"chart": value.text(change.before, "chart_name"),
	"classes": _named(resources, {"StorageClass"}),
	"drivers": _named(resources, {"CSIDriver"}),
	"workloads": _named(resources, {"DaemonSet", "Deployment", "StatefulSet"}),
	"has_cluster_role": count(_named(resources, {"ClusterRole"})) > 0,
	"others_drivers": object.get(_drivers_by_cluster, change.cluster, set()) - _named(resources, {"CSIDriver"}),
}

_named(resources, kinds) := {resource.name |
	some resource in resources
	resource.kind in kinds
}

# Most apps have none of this, and then need no walk over the cluster's claims.
_may_provide_storage(release) if count(release.classes | release.drivers) > 0

_may_provide_storage(release) if _drivers_of_charts[release.chart]

_may_provide_storage(release) if release.has_cluster_role

_drivers_by_cluster := index.group({[trim_prefix(lookup, "apps/"), name] |
	some lookup, list in input.live
	startswith(lookup, "apps/")
	some app in list.items
	some name in _named(value.items(app, ["spec", "resources"]), {"CSIDriver"})
})

# _backing says what stands behind a claim. A volume that was made by hand shows its driver only on itself.
_backing(cluster, id, claim) := {
	"class": value.first([value.text(claim, ["spec", "storageClassName"]), value.text(volume, ["spec", "storageClassName"])]),
	"driver": driver,
	"provisioner": value.first([
		driver,
		_annotation(claim, "volume.kubernetes.io/storage-provisioner"),
		_annotation(volume, "pv.kubernetes.io/provisioned-by"),
	]),
} if {
	name := value.first([value.text(claim, ["spec", "volumeName"]), object.get(_volumes_by_claim, [[cluster, id]], "")])
	volume := object.get(live.inside("volumes", cluster), name, {})
	driver := value.text(volume, ["spec", "csi", "driver"])
}

_volumes_by_claim := index.unique({[[trim_prefix(lookup, "volumes/"), id], name] |
	some lookup, list in input.live
	startswith(lookup, "volumes/")
	some name, volume in list.items
	id := concat("/", [volume.spec.claimRef.namespace, volume.spec.claimRef.name])
})

_annotation(item, key) := value.text(item, ["metadata", "annotations", key])

_loss(release, backing) := "loses its data" if {
	startswith(release.chart, "longhorn")
	_has_the_driver(release, backing)
} else := "loses its storage driver" if {
	_has_the_driver(release, backing)
} else := "loses the provisioner of its volume, and its data too if this app serves it" if {
	_runs_the_provisioner(release, backing)
}

_has_the_driver(release, backing) if backing.provisioner in release.drivers

_has_the_driver(release, backing) if regex.match(_drivers_of_charts[release.chart], backing.provisioner)

# The charts of provisioners name them after their workload, as in cluster.local/nfs-server-provisioner.
_runs_the_provisioner(release, backing) if {
	[domain, name] := split(backing.provisioner, "/")
	domain != "kubernetes.io"
	name in release.workloads
}

# An app may also bring a class for a driver that is not its own. The volumes then outlast the app.
_runs_the_provisioner(release, backing) if {
	backing.class in release.classes
	count(release.workloads) > 0
	not _is_provided_elsewhere(release, backing)
}

_is_provided_elsewhere(release, backing) if backing.provisioner in release.others_drivers

_is_provided_elsewhere(_, backing) if startswith(backing.provisioner, "kubernetes.io/")

# A provisioner needs rights over the whole cluster's volumes, which a driver's mere user has no need of.
_is_provided_elsewhere(release, backing) if {
	not release.has_cluster_role
	_is_csi(backing)
}

_is_csi(backing) if backing.driver != ""

_is_csi(backing) if regex.match(`^[^/]+\.[^/]+$`, backing.provisioner)
