# What is wrong with the networks of a new cluster.
package cattleguard.rules["setting-stops-nodes"].networks

import data.cattleguard.lib.key_edits
import data.cattleguard.lib.settings

# faults gives a summary, a reason and a fix for each.
faults(edit) := union({_malformed(edit), _overlapping(edit), _stray_dns(edit)}) if {
	edit.key in {"cluster-cidr", "cluster-dns", "service-cidr"}
} else := set()

_malformed(edit) := {[$"the servers stop: {edit.key} is malformed", $"no server starts with {word} in {edit.key}", fix] |
	some word in key_edits.words(edit.new)
	not _is_well_formed(edit.key, word)
	fix := $"Write it like {settings.defaults[edit.distribution][edit.key]}."
}

_is_well_formed("cluster-dns", word) if net.cidr_is_valid($"{word}/32")

_is_well_formed(key, word) if {
	key != "cluster-dns"
	net.cidr_is_valid(word)
}

_overlapping(edit) := {[
	"its pod and service networks overlap",
	$"its pod network {pods} overlaps its service network {services}, so pods get addresses that services have too",
	"Give cluster-cidr and service-cidr ranges of their own. Neither can change later.",
] |
	edit.key == _first_written(edit)
	some pods in _networks(edit, "cluster-cidr")
	some services in _networks(edit, "service-cidr")
	net.cidr_intersects(pods, services)
}

_first_written(edit) := "cluster-cidr" if {
	edit.after["cluster-cidr"]
} else := "service-cidr"

_stray_dns(edit) := {[
	"its cluster-dns is outside the service network",
	$"its DNS address {address} is outside its service network, so the DNS service cannot be made",
	"Remove cluster-dns, or take an address in service-cidr.",
] |
	edit.key == "cluster-dns"
	count({"coredns", "rke2-coredns"} & key_edits.words(object.get(edit.after, "disable", null))) == 0
	count(_networks(edit, "service-cidr")) > 0
	address := settings.words(edit.new)[0]
	_is_well_formed("cluster-dns", address)
	_has_network_for(edit, address)
	every network in _networks(edit, "service-cidr") {
		not net.cidr_contains(network, address)
	}
}

# On nodes that have only IPv6, the default network is another one.
_has_network_for(_, address) if not contains(address, ":")

_has_network_for(edit, _) if edit.after["service-cidr"]

_networks(edit, key) := {word |
	some word in key_edits.words(object.get(edit.after, key, settings.defaults[edit.distribution][key]))
	net.cidr_is_valid(word)
}
