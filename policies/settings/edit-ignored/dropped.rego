# The machine settings that a change writes, and that Rancher does not pass to the nodes.
package cattleguard.rules["edit-ignored"].dropped

import data.cattleguard.lib.options
import data.cattleguard.lib.release
import data.cattleguard.lib.settings
import data.cattleguard.lib.value

# for_their_form gives the keys that no release could take as they are written.
for_their_form(change) := {key | some [key, _] in (_malformed(change, "after") - _malformed(change, "before"))}

_malformed(change, side) := {[key, setting] |
	some document in settings.documents(change, side)
	some key, setting in document
	_is_malformed(key, setting)
}

_is_malformed(key, _) if regex.match(`[_A-Z]`, key)

_is_malformed(_, setting) if type_name(setting) in {"number", "object"}

# by_the_release gives the keys that the release's lists lack, or that the distribution does not have, each with its path.
by_the_release(change) := {[key, path] |
	not settings.changes_distribution(change)
	some [key, path] in settings.touched_keys(change)
	release.lacks(release.version(change, "after"), key)
	some setting in _new_values(change, key)
	not _is_malformed(key, setting)
	not _holds_anyway(key, setting)
}

_holds_anyway(_, setting) if setting in value.blanks

# K3s has this key in every release, and RKE2 always encrypts.
_holds_anyway("secrets-encryption", setting) if settings.is_on(setting)

# for_no_server gives the keys of servers that only a selector of workers sets.
for_no_server(change) := {key |
	some [key, setting] in (_beside_servers(change, "after") - _beside_servers(change, "before"))
	not setting in value.blanks
}

_beside_servers(change, side) := {[key, setting] |
	some selector in settings.selectors(change, side)
	settings.picks_only_workers(change, side, selector)
	some key, setting in selector.config
	key in options.for_servers[settings.distribution(change.after)]
	object.get(settings.on_servers(change, side, "possible"), key, null) != setting
}

# data_directory gives the paths at which data-dir asks for another directory than the one that the nodes use.
data_directory(change) := {path |
	some ["data-dir", path] in settings.touched_keys(change)
	some directory in _new_values(change, "data-dir")
	is_string(directory)
	not trim_right(directory, "/") in {"", _directory_in_use(change.after)}
}

_directory_in_use(values) := value.first([
	value.text(values, ["rke_config", 0, "data_directories", 0, "k8s_distro"]),
	$"/var/lib/rancher/{settings.distribution(values)}",
])

_new_values(change, key) := settings.values_of(change, "after", key) - settings.values_of(change, "before", key) if {
	change.action == "update"
} else := settings.values_of(change, "after", key)
