# METADATA
# title: A chart or a manifest deletes what holds data
# description: |
#   Helm deletes every object that the installed release has and the new one lacks. A misspelt key, a key that the new
#   version has renamed, or a new `fullnameOverride` is enough. RKE2 and K3s do the same with a cluster's `additional_manifest`.
#
#   | What happens | Severity |
#   |-|-|
#   | A volume claim, a volume, a namespace, a stateful set or a resource definition is deleted | error |
#   | A stateful set shrinks, and is set to delete the claims of the pods that go | error |
#   | An object of those kinds leaves the release, and nothing shows whether it is marked to be kept | warning |
#   | A workload, or the one that takes its place, stops mounting a volume claim, which stays | warning |
#
#   Helm keeps an object that has the annotation `helm.sh/resource-policy: keep` in the cluster.
#   If Rancher fails to hand over the chart, this check is unverified.
# custom:
#   fix: The finding says what to keep. If the loss is intended, waive it.
#   basis: Real upgrades with Helm deleted what was predicted. What RKE2 and K3s delete from a manifest rests on reading source.
#   limits: What a hook or an operator deletes is not known.
#   triggers:
#     - {types: [rancher2_app_v2], actions: [create, update, replace], evidence: [clusters, claims, volumes]}
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.additional_manifest, rke_config.chart_values]
#       reads: []
package cattleguard.rules["release-loses-data"]

import data.cattleguard.lib.contents
import data.cattleguard.lib.live
import data.cattleguard.lib.releases
import data.cattleguard.lib.result
import data.cattleguard.lib.text

findings contains releases.finding("error", "destroys", [change, release], harms) if {
	some [change, release] in releases.selected
	certain := {_loss(release, item) |
		some item in releases.deleted(release, _holders)
		_is_certain(item)
	}
	harms := certain | _scaled_away(release)
}

findings contains releases.finding("warning", "destroys", [change, release], harms) if {
	some [change, release] in releases.selected
	harms := {_possible_loss(release, item) |
		some item in releases.deleted(release, _holders)
		not _is_certain(item)
	}
}

findings contains releases.finding("warning", "breaks", [change, release], _unmounted(release)) if {
	some [change, release] in releases.selected
}

unverified contains result.unverified(change, release.failure.code, release.failure.reason) if {
	some [change, release] in releases.selected
	release.source == "app"
}

_holders := {"CustomResourceDefinition", "Namespace", "PersistentVolume", "PersistentVolumeClaim", "StatefulSet"}

# Without an outline, neither the old chart nor the cluster has shown the object's annotations.
_is_certain(item) if item.before

_is_certain(item) if item.kind in {"PersistentVolumeClaim", "StatefulSet"}

_keep := "To keep an object in any case, first annotate it in the cluster with helm.sh/resource-policy=keep."

_fix(release) := "Leave the object in the manifest." if {
	release.source == "manifest"
} else := $"Check the values that make the chart leave it out: a key may be misspelt, or renamed by this version. {_keep}"

_loss(release, item) := releases.harm(
	$"deletes {_noun(item)} {item.name}",
	$"deletes {_noun(item)} {item.name}{_size(release, item)}{_consequence(release, item)}",
	[item.kind, item.namespace, item.name],
	_fix(release),
)

_possible_loss(release, item) := releases.harm(
	$"may delete {_noun(item)} {item.name}",
	$"deletes {_noun(item)} {item.name}{_consequence(release, item)}, unless it is marked to be kept, which this token may not read",
	[item.kind, item.namespace, item.name],
	_keep,
)

_noun(item) := {
	"CustomResourceDefinition": "resource definition",
	"Namespace": "namespace",
	"PersistentVolume": "volume",
	"PersistentVolumeClaim": "volume claim",
	"StatefulSet": "stateful set",
}[item.kind]

_size(release, item) := size if {
	size := contents.size(_claim(release, item))
	size != ""
} else := $" ({item.before.size})" if {
	item.before.size
	not release.is_marked
} else := ""

_claim(release, item) := live.inside("claims", release.cluster)[releases.id(item)] if item.kind == "PersistentVolumeClaim"

_consequence(_, item) := ", and with it every object of that kind in any namespace" if item.kind == "CustomResourceDefinition"

_consequence(_, item) := " with all that is in it" if item.kind == "Namespace"

_consequence(_, item) := "" if item.kind == "PersistentVolume"

_consequence(release, item) := _fate_of_data(release, item) if item.kind == "PersistentVolumeClaim"

_consequence(release, item) := _fate_of_claims(release, item) if item.kind == "StatefulSet"

_fate_of_data(release, item) := {
	"Delete": ", and its data with it",
	"Recycle": ", and its data with it",
	"Retain": "; its data is kept, in a released volume that nothing mounts",
}[volume.spec.persistentVolumeReclaimPolicy] if {
	volume := live.inside("volumes", release.cluster)[_claim(release, item).spec.volumeName]
} else := ", and its data too unless the volume is set to be retained"

_fate_of_claims(release, item) := $", and with it the data in {_claims_of(release, item)}" if {
	"deleted" in releases.listed(item, "before", "deletes_claims")
	count(item.before.claims) > 0
} else := $"; the data in {_claims_of(release, item)} is kept, but nothing mounts it" if {
	count(item.before.claims) > 0
} else := ""

# A stateful set's claims are named after the template, the set and the pod's number.
_claims_of(release, item) := text.named("volume claim", {name |
	some template, size in item.before.claims
	name := $"{template}-{item.name}-*{_in_brackets(release, size)}"
})

_in_brackets(release, size) := "" if {
	release.is_marked
} else := $" ({size} each)"

_scaled_away(release) := {harm |
	some item in releases.edited(release, {"StatefulSet"})
	object.get(item.after, "replicas", 1) < object.get(item.before, "replicas", 1)
	"scaled" in releases.listed(item, "after", "deletes_claims")
	count(item.before.claims) > 0
	harm := releases.harm(
		$"deletes volume claims of stateful set {item.name}",
		$"shrinks stateful set {item.name}, which deletes the data of the pods that go, in {_claims_of(release, item)}",
		["scaled", item.namespace, item.name],
		"Keep the number of replicas, or set the stateful set's persistentVolumeClaimRetentionPolicy.whenScaled to Retain.",
	)
}

_unmounted(release) := {harm |
	some item in release.objects
	item.kind in releases.controllers
	some claim in (releases.listed(item, "before", "mounts") - _mounted_later(release, item))
	not claim in {gone.name | some gone in releases.deleted(release, {"PersistentVolumeClaim"})}
	harm := releases.harm(
		$"restarts {item.name} without its data",
		$"restarts {releases.label(release, item)} without volume claim {claim}, which stays in the cluster with its data",
		["unmounted", item.namespace, item.name, claim],
		"Name the claim in the values again, unless the app is meant to start without that data.",
	)
}

_mounted_later(_, item) := releases.listed(item, "after", "mounts") if item.action in {"update", "restart"}

# A workload that goes may come back under another name, or as another kind.
_mounted_later(release, item) := union({releases.listed(successor, "after", "mounts") | some successor in successors}) if {
	item.action == "delete"
	successors := releases.created(release, releases.controllers)
	count(successors) > 0
}
