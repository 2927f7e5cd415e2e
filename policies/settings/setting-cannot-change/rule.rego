# METADATA
# title: A running cluster is given a setting that it cannot change
# description: |
#   Rancher accepts any settings, and restarts the servers one at a time with them. But a cluster cannot
#   change its network plugin, its pod or service network, or its distribution. Some other settings
#   must be the same on all servers, so the first one to restart cannot join the rest.
#
#   After a move between RKE2 and K3s, Rancher installs the other distribution on the same nodes, and
#   nothing carries the cluster's data over.
#
#   Removing a setting from the configuration changes it to its default. Writing out the default changes nothing.
#   Putting Multus in front of the same plugin is a warning.
# custom:
#   fix: Keep the old value. To have the new one, build a second cluster and move the workloads to it.
#   basis: That Rancher accepts these is recorded on a real server. The harm rests on the documentation of RKE2 and K3s.
#   limits: |
#     A cluster that has never had a node could take the change. Some settings of K3s reach the nodes only in
#     some releases. Without Rancher's lists for the release, a change to one of those is listed as not judged.
#   supersedes: [kubernetes-version, upgrade-at-risk, set-in-rancher-erased]
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.machine_global_config, rke_config.machine_selector_config, kubernetes_version]
#       reads: []
#       lookups: [releases]
#       later: true
package cattleguard.rules["setting-cannot-change"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.release
import data.cattleguard.lib.result
import data.cattleguard.lib.settings
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.finding(_severity(edits), "breaks", change, {
	"attribute": min({edit.path | some edit in edits}),
	"summary": $"cannot change {summaries.list(briefs)}",
	"cause": summaries.cause(briefs),
	"message": $"Breaks cluster {changes.name(change)}, which cannot change {what}.{_then(change)}",
	"size": result.whole_cluster,
	"loses": {[edit.key, edit.old, edit.new] | some edit in written},
}) if {
	some change in input.selected

	# Stored waivers were made from all that is written, also what has no effect.
	written := _edits(change) | _distribution(change)
	edits := _taking_effect(change, written)
	count(edits) > 0
	what := text.join({_describe(edit) | some edit in edits})
	briefs := {$"{edit.key} from {_shown(edit.old)} to {_shown(edit.new)}" | some edit in edits}
}

unverified contains result.unverified(
	change,
	"unknown",
	$"{path} is not known until apply; apply what it depends on first, with -target",
) if {
	some change in input.selected
	some [key, path] in settings.changed_keys(change)
	_fixed(change)[key]
	_reaches_nodes(change, key)
	settings.is_unknown(change, key)
}

decided contains result.ref(change) if {
	some change in input.selected
	not _rests_on_lists(change)
}

_rests_on_lists(change) if {
	named := release.version(change, "after")
	not release.is_unavailable(named)
	some [key, _] in settings.changed_keys(change)
	_fixed(change)[key]
	release.decides(named, key)
}

# The settings of one distribution mean nothing to the other.
_taking_effect(change, written) := _distribution(change) if {
	settings.changes_distribution(change)
} else := {edit |
	some edit in written
	_reaches_nodes(change, edit.key)
}

_reaches_nodes(change, key) if {
	key != "data-dir"
	not release.decides(release.version(change, "after"), key)
}

_reaches_nodes(change, key) if release.reach(release.version(change, "after"), key) != "none"

_then(change) := $" Rancher would install {name} on the same nodes, and nothing carries the cluster's data over." if {
	settings.changes_distribution(change)
	name := {"rke2": "RKE2", "k3s": "K3s"}[settings.distribution(change.after)]
} else := ""

_fixed(change) := object.union(_on_both, _on_one[settings.distribution(change.before)])

_on_both := {
	"cluster-cidr": "its pod network",
	"service-cidr": "its service network",
	"cluster-dns": "its DNS address",
	"cluster-domain": "its domain",
	"data-dir": "its data directory",
	"disable-cloud-controller": "disable-cloud-controller",
	"egress-selector-mode": "egress-selector-mode",
}

_on_one := {
	"rke2": {"cni": "its network plugin", "disable-kube-proxy": "disable-kube-proxy"},
	"k3s": {key: key | some key in [
		"disable-helm-controller", "disable-network-policy", "embedded-registry", "flannel-backend",
		"flannel-external-ip", "flannel-ipv6-masq", "secrets-encryption-provider",
	]},
}

_edits(change) := {{"key": key, "path": path, "noun": _fixed(change)[key], "old": old, "new": new} |
	some [key, path] in settings.changed_keys(change)
	_fixed(change)[key]
	not settings.is_unknown(change, key)
	some reading in settings.readings
	old := _on_servers(change, "before", reading, key)
	new := _on_servers(change, "after", reading, key)
	old != new
} | _switches(change)

_on_servers(change, side, reading, key) := settings.words(object.get(config, key, null)) if {
	not null in settings.documents(change, side)
	config := object.union(settings.defaults[settings.distribution(change.before)], settings.on_servers(change, side, reading))
}

# On K3s these must match too. Switching encryption off is a loss of admission control, and reported as one.
_switches(change) := {{"key": key, "path": path, "noun": noun, "old": _state(word, old), "new": _state(word, new)} |
	settings.distribution(change.before) == "k3s"
	some [key, path] in settings.changed_keys(change)
	not settings.is_unknown(change, key)
	[word, noun] := {"disable": ["servicelb", "whether servicelb is disabled"], "secrets-encryption": ["true", "secrets-encryption"]}[key]
	old := _on_servers(change, "before", "possible", key)
	new := _on_servers(change, "after", "possible", key)
	_state(word, old) != _state(word, new)
	[key, new] != ["secrets-encryption", []]
}

_state(word, words) := ["true"] if {
	word in words
} else := []

_distribution(change) := {{
	"key": "distribution",
	"path": "kubernetes_version",
	"noun": "its distribution",
	"old": [old],
	"new": [new],
}} if {
	settings.changes_distribution(change)
	old := settings.distribution(change.before)
	new := settings.distribution(change.after)
} else := set()

_describe(edit) := $"{edit.noun} from {_shown(edit.old)} to {_shown(edit.new)}"

_shown(words) := value.first([concat(",", words), "unset"])

_severity(edits) := "warning" if {
	every edit in edits {
		edit.new == array.concat(["multus"], edit.old)
	}
} else := "error"
