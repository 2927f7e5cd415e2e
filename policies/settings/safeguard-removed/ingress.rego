# The ingress controllers that an RKE2 cluster loses through its setting ingress-controller.
package cattleguard.rules["safeguard-removed"].ingress

import data.cattleguard.lib.release
import data.cattleguard.lib.settings
import data.cattleguard.lib.version

_key := "ingress-controller"

# paths gives the places at which the setting is edited, if the edit can reach the servers.
paths(change) := {path |
	change.type == "rancher2_cluster_v2"
	settings.distribution(change.before) == "rke2"
	settings.distribution(change.after) == "rke2"
	not release.drops(release.version(change, "after"), _key)
	not settings.is_unknown(change, _key)
	some [key, path] in settings.changed_keys(change)
	key == _key
}

# lost names the controllers that go. One that `disable` takes away is reported for that.
lost(change) := (_chosen(change, "before") - _chosen(change, "after")) - _disabled(change) if {
	_chosen(change, "before")
	_chosen(change, "after")
} else := {"the default one"} if {
	_chosen(change, "after") == set()
	_disabled(change) == set()
} else := set()

is_in_doubt(change) if {
	count(paths(change)) > 0
	count(lost(change)) == 0
	some side in ["before", "after"]
	not _chosen(change, side)
}

# From 1.36 a new cluster gets Traefik, and an upgraded one keeps what it had, so the default is undefined.
_chosen(change, side) := {name | some name in listed} - {"none"} if {
	listed := _words(change, side, _key)
	count(listed) > 0
} else := {"ingress-nginx"} if {
	not null in settings.documents(change, side)
	version.parts(release.version(change, "before")) < [1, 36]
}

_disabled(change) := {name |
	some name in ["ingress-nginx", "traefik"]
	some side in ["before", "after"]
	$"rke2-{name}" in _words(change, side, "disable")
}

_words(change, side, key) := settings.words(object.get(settings.on_servers(change, side, "possible"), key, null))
