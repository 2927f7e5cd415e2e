# What becomes of an RKE2 or K3s cluster's machine settings, where a table cannot tell from the key alone.
package cattleguard.account.machine_settings

import data.cattleguard.account.ordinary
import data.cattleguard.account.restarts
import data.cattleguard.lib.changes
import data.cattleguard.lib.options
import data.cattleguard.lib.release
import data.cattleguard.lib.result
import data.cattleguard.lib.settings

overrides contains object.union({"change": result.ref(change), "attribute": path}, _row(change, key, path)) if {
	some change in changes.written("rancher2_cluster_v2")
	some [key, path] in settings.touched_keys(change)
}

# While a cluster names a template, the webhook writes this flag whatever the configuration says.
overrides contains {"change": result.ref(change), "attribute": path, "effect": "none", "idle": true, "text": _webhooks_flag} if {
	some change in changes.updated("rancher2_cluster_v2")
	not change.after.default_pod_security_admission_configuration_template_name in {null, "", "(unknown)"}
	not change.changed.default_pod_security_admission_configuration_template_name
	[file] := settings.flag(settings.global(change, "before"), "admission-control-config-file")
	endswith(file, "/rancher-psact.yaml")
	settings.flag(settings.global(change, "after"), "admission-control-config-file") == []
	path := "rke_config.machine_global_config.kube-apiserver-arg.admission-control-config-file"
}

_webhooks_flag := "Rancher's webhook puts the Pod Security template's flag back."

_row(change, key, path) := _same_value_row(change, key) if {
	change.action == "update"
	settings.same(change, key)
} else := _cloud_config_row(change, path) if {
	key == "cloud-provider-config"
} else := row if {
	row := _release_row(change, key)
} else := _restarts(_reach(change, key), ordinary.holds(change, key)) if {
	_needs_more_than_its_row(change, key)
}

# Rancher itself writes only cni. Writing out any other default changes the servers' file.
_same_value_row(change, key) := {"effect": "restarts", "machines": "servers", "text": "The servers restart, with the same value."} if {
	key != "cni"
	key in options.for_servers[settings.distribution(change.after)]
	settings.defaults[settings.distribution(change.after)][key]
	some side in ["before", "after"]
	count(settings.values_of(change, side, key)) == 0
} else := {"effect": "none", "idle": true, "text": "The nodes get the same value as before."}

# A row cannot tell the distributions apart, or see what a list has lost. Where it can serve, it stays, and its bounds with it.
_needs_more_than_its_row(change, key) if {
	key in {"pause-image", "snapshotter"}
	_reach(change, key) == "servers"
}

_needs_more_than_its_row(change, key) if ordinary.is_in_doubt(change, key)

_reach(change, key) := "servers" if {
	key in options.for_servers[settings.distribution(change.after)]
} else := "all"

# Rancher moves a Harvester cluster's cloud config into a secret once, and leaves it in place when it is written again.
# It renders the same file from either, and only another file restarts a node.
_cloud_config_row(change, path) := {"effect": "none", "text": _same_cloud_config} if {
	_was_moved_by_rancher(change)
	change.restored[path]
} else := {"effect": "unjudged", "text": _doubtful_cloud_config} if {
	_was_moved_by_rancher(change)
	not change.drifted[path]
	count(settings.values_of(change, "after", "cloud-provider-config")) > 0
}

_was_moved_by_rancher(change) if {
	some setting in settings.values_of(change, "before", "cloud-provider-config")
	regex.match(`^secret://[^:]+:harvester-cloud-provider-config-`, $"{setting}")
}

_same_cloud_config := concat(" ", [
	"Rancher had moved this content into a secret, and the apply writes it back as it was last applied.",
	"Unless that secret was edited since, the nodes get the same file and do not restart.",
])

_doubtful_cloud_config := "Rancher moved the old content into a secret, so the plan cannot show a change. A change restarts the nodes."

_release_row(change, key) := _dropped_row(change, key) if {
	every side in _sides(change) {
		release.lacks(release.version(change, side), key)
	}
} else := _restarts(machines, ordinary.holds(change, key)) if {
	machines := release.reach(release.version(change, "after"), key)
	machines != "none"
} else := {"effect": "unjudged", "text": "Rancher is known to pass this setting on only for the other distribution."} if {
	release.decides(release.version(change, "after"), key)
	some keys in options.always_passed
	key in keys
}

_sides(change) := ["before", "after"] if {
	change.action == "update"
} else := ["after"]

_dropped_row(change, key) := {"effect": "ignored", "text": "No node gets this setting, since the release does not have it."} if {
	count(settings.values_of(change, "after", key)) > 0
} else := {"effect": "none", "text": "Rancher never passed this setting to the nodes."}

_restarts(machines, is_judged) := {
	"effect": "restarts",
	"machines": machines,
	"unlisted": is_judged == false,
	"text": restarts.texts[machines],
}
