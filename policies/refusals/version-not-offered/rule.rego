# METADATA
# title: Rancher does not offer that Kubernetes version
# description: |
#   Rancher accepts any well-formed `kubernetes_version`, and uses it as the tag of the installer's image.
#   If there is no such release, the first node cannot pull it, and the cluster stops there. If there is
#   one that this Rancher does not list, it is not supported, and Rancher does not know its settings.
#
#   A version without its `+rke2r1` or `+k3s1` is never a release, and is an error. Any other version
#   that is not listed is a warning, since Rancher may just not have refreshed its list yet.
# custom:
#   fix: Use a version that Rancher offers.
#   basis: That Rancher accepts it is recorded on a real server. What the nodes do rests on reading its source.
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [create, replace], lookups: [releases], advisory: true}
#     - {types: [rancher2_cluster_v2], actions: [update], changed: [kubernetes_version], reads: [], lookups: [releases], advisory: true}
package cattleguard.rules["version-not-offered"]

import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.version

findings contains result.error("breaks", change, _details(wanted, $"stalls: version {wanted} lacks its suffix", message)) if {
	some [change, wanted] in _wanted
	not _has_suffix(wanted)
	message := $"Cluster {change.after.name} will stall: {wanted} lacks a suffix such as +rke2r1 or +k3s1, so no node can install it."
}

findings contains result.warning("breaks", change, _details(wanted, $"may stall: Rancher does not offer {wanted}", message)) if {
	some [change, wanted] in _wanted
	_has_suffix(wanted)
	live.whole(_lookup(wanted))
	count(_offered(wanted)) > 0
	not wanted in _offered(wanted)
	message := $"Rancher does not offer Kubernetes {wanted}. Cluster {change.after.name} takes it, and stalls if there is no such release."
}

decided := {result.ref(change) | some change in input.selected} - {result.ref(change) | some [change, _] in _wanted}

# A version of another form is refused, and cluster-value-refused says so.
_wanted contains [change, wanted] if {
	some change in input.selected
	some wanted in refusal.new_values(change, "kubernetes_version")
	regex.match(`^v\d+\.\d+\.\d+([-+]|$)`, wanted)
}

_has_suffix(wanted) if regex.match(`\+(rke2r|k3s)\d+$`, wanted)

_lookup(wanted) := "releases/k3s" if {
	contains(wanted, "k3s")
} else := "releases/rke2"

_offered(wanted) := object.keys(live.items(_lookup(wanted)))

_details(wanted, summary, message) := {
	"attribute": "kubernetes_version",
	"summary": summary,
	"message": message,
	"fix": _fix(wanted),
	"loses": wanted,
}

_fix(wanted) := $"The newest that it offers of that minor version is {max(same_minor)[1]}." if {
	same_minor := {[parts, offered] |
		some offered in _offered(wanted)
		parts := version.parts(offered)
		array.slice(parts, 0, 2) == array.slice(version.parts(wanted), 0, 2)
	}
	count(same_minor) > 0
} else := $"Use one that it offers. The newest are {text.join(newest)}." if {
	ranked := sort([[version.parts(offered), offered] | some offered in _offered(wanted)])
	newest := [entry[1] | some entry in array.slice(ranked, count(ranked) - 3, count(ranked))]
	count(newest) > 0
} else := "Use a version that Rancher offers, with its suffix."
