# Says which machine settings reach the nodes. Rancher has a list of them for each release of RKE2 and K3s,
# and drops any other without a word. Each function takes a cluster's kubernetes_version.
package cattleguard.lib.release

import data.cattleguard.lib.live
import data.cattleguard.lib.nearest
import data.cattleguard.lib.options
import data.cattleguard.lib.settings
import data.cattleguard.lib.value
import data.cattleguard.lib.version as versions

version(change, side) := value.text(change[side], "kubernetes_version")

# decides is true for a key whose fate only the release's lists can tell.
decides(named, key) if {
	not key in options.always_passed[_distribution(named)]
	not key in options.left_to_rancher
}

# reach is the machines that get such a key: "all", "servers" or "none". It is undefined without the lists.
reach(named, key) := _reach(lists, key) if {
	decides(named, key)
	lists := live.inside("releases", _distribution(named))[named]
	count(lists.serverArgs) > 0
	count(lists.agentArgs) > 0
}

_reach(lists, key) := "all" if {
	key in lists.agentArgs
} else := "servers" if {
	key in lists.serverArgs
} else := "none"

drops(named, key) if reach(named, key) == "none"

# caveat is a sentence to add to a finding about a key that may not reach the nodes, or "".
caveat(named, key) := $" Only some releases pass {key} to the nodes, and Rancher's lists for this one are not at hand." if {
	decides(named, key)
	not reach(named, key)
} else := ""

# lacks is true for a key that does nothing on the nodes. Without the lists, that is sure only if the distribution has no such option.
lacks(named, key) if drops(named, key)

lacks(named, key) if {
	not reach(named, key)
	regex.match(`k3s|rke2`, named)
	array.slice(versions.parts(named), 0, 2) <= options.newest
	not key in options.of[_distribution(named)]
	_is_recognised(named, key)
}

# A key that is like no option at all may be newer than the table of options.
_is_recognised(named, key) if belongs_to_other_distribution(named, key)

_is_recognised(named, key) if meant(named, key)

# meant is the option that an unknown key was probably meant to be.
meant(named, key) := nearest.name(replace(key, "_", "-"), options.of[_distribution(named)]) if {
	not key in union({keys | some keys in options.of})
}

# belongs_to_other_distribution is true for a key of K3s on RKE2, or one of RKE2 on K3s.
belongs_to_other_distribution(named, key) if {
	not key in options.of[_distribution(named)]
	some keys in options.of
	key in keys
}

_distribution(named) := settings.distribution({"kubernetes_version": named})

# is_unavailable is true if the lists could not be had for a reason that is no fault of the server.
# The account then lists a key that they decide as not judged, which says more than an unverified check.
is_unavailable(named) if {
	live.status($"releases/{_distribution(named)}") in {"offline", "forbidden", "not-in-snapshot", "stale-snapshot"}
}

# is_needed_by is true if a change sets a key whose fate only the lists can tell, and a server should have given them.
is_needed_by(change) if {
	not is_unavailable(version(change, "after"))
	some [key, _] in settings.touched_keys(change)
	decides(version(change, "after"), key)
}
