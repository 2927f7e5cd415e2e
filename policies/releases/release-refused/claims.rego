# The edits of a volume claim that the API server refuses, given the claim as it is in the cluster.
package cattleguard.rules["release-refused"].claims

import data.cattleguard.lib.live
import data.cattleguard.lib.quantity
import data.cattleguard.lib.releases
import data.cattleguard.lib.value
import data.cattleguard.rules["release-refused"].immutable

_size := "spec.resources.requests.storage"

_bindings := {"spec.storageClassName": "storageClassName", "spec.volumeName": "volumeName"}

# respecified lists the claims whose size, class or volume is edited.
respecified(release) := [item |
	some item in releases.edited(release, {"PersistentVolumeClaim"})
	count(object.keys(item.edits) & ({_size} | object.keys(_bindings))) > 0
]

problems(release) := {immutable.problem(release, item, path) |
	some item in respecified(release)
	some path, field in _bindings
	_is_rebound(item.edits[path], value.text(_standing(release, item), ["spec", field]))
} | {_resizing(release, item) | some item in respecified(release)}

_standing(release, item) := object.get(live.inside("claims", release.cluster), releases.id(item), {})

_is_rebound(edit, _) if edit.was_set

# Writing out what the cluster chose for the claim changes nothing.
_is_rebound(edit, chosen) if {
	not chosen in {"", edit.after}
	not contains(edit.after, "(sensitive")
}

_resizing(release, item) := releases.harm(
	$"volume claim {item.name} cannot be resized",
	$"volume claim {item.name} cannot {_why_not_resized(release, item)}",
	["resized", item.namespace, item.name],
	"Keep the claim's size.",
) if {
	_why_not_resized(release, item)
}

_why_not_resized(_, item) := "shrink" if {
	quantity.amount(item.edits[_size].after) < quantity.amount(item.edits[_size].before)
}

_why_not_resized(release, item) := $"grow, since {_obstacle(release, claim)}" if {
	quantity.amount(item.edits[_size].after) > quantity.amount(item.edits[_size].before)
	claim := live.inside("claims", release.cluster)[releases.id(item)]
	not _has_grown_already(claim, item)
	_obstacle(release, claim)
}

_has_grown_already(claim, item) if quantity.amount(claim.spec.resources.requests.storage) == quantity.amount(item.edits[_size].after)

_obstacle(release, claim) := "it is not bound to a volume" if {
	value.text(claim, ["spec", "volumeName"]) == ""
	value.text(claim, ["status", "capacity", "storage"]) == ""
} else := "it has no storage class" if {
	value.text(claim, ["spec", "storageClassName"]) == ""
} else := $"its storage class {name} does not allow that" if {
	name := claim.spec.storageClassName
	class := live.inside("storage_classes", release.cluster)[name]
	not class.allowVolumeExpansion
}
