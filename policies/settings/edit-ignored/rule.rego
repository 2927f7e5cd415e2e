# METADATA
# title: The apply succeeds, and does not do what the configuration says
# description: |
#   | Edit | What happens |
#   |-|-|
#   | A `rancher2_setting` with a name that Rancher does not know | it is created, and nothing reads it |
#   | A change to a built-in role, other than locking it or making it a default | Rancher discards it, and the diff returns |
#   | A taint on a pool that has machines | only machines that join later get it, or lose it |
#   | A machine setting that is a number or a map, or has `_` or capitals in its key | Rancher drops it on the way to the nodes |
#   | A Pod Security template on a cluster with an admission file of its own | from Rancher 2.12.3, the file stays in force |
# custom:
#   fix: The finding says what to do instead.
#   basis: Roles and settings are recorded on a real server. What reaches the nodes rests on reading source.
#   limits: A machine setting that is misspelt in another way is listed as not judged.
#   triggers:
#     - {types: [rancher2_setting], actions: [create, replace], lookups: [all_settings], later: true}
#     - {types: [rancher2_role_template, rancher2_global_role], actions: [update]}
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config]}
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - default_pod_security_admission_configuration_template_name
#         - rke_config.machine_global_config
#         - rke_config.machine_selector_config
#         - rke_config.machine_pools.taints
#       reads: []
package cattleguard.rules["edit-ignored"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.nearest
import data.cattleguard.lib.rebuilds
import data.cattleguard.lib.result
import data.cattleguard.lib.rke2
import data.cattleguard.lib.settings
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.lib.version

findings contains result.warning("ignored", change, {
	"attribute": $"value.{name}",
	"message": $"Rancher has no setting {name}. It will create one, and nothing will read it.",
	"fix": _correction(name),
	"loses": name,
}) if {
	live.whole("all_settings")
	count(live.items("all_settings")) > 0
	some change in input.selected
	change.type == "rancher2_setting"
	name := change.after.name
	not value.opaque(name)
	not live.items("all_settings")[name]
	not name in _made_on_demand
}

findings contains result.warning("ignored", change, {
	"attribute": min(fields),
	"message": $"Rancher discards the change to {text.join(fields)} of the built-in role {changes.name(change)}, so the diff will return.",
	"fix": "Undo the edit, and make a role of your own that inherits from this one.",
	"loses": fields,
}) if {
	some change in input.selected
	change.before.builtin == true
	fields := {split(path, ".")[0] | some path, _ in change.changed} - _kept_for_built_in
	count(fields) > 0
}

findings contains result.warning("ignored", change, {
	"attribute": "rke_config.machine_pools.taints",
	"item": min(retainted),
	"message": $"Only new nodes of {text.named("pool", retainted)} in cluster {changes.name(change)} get the new taints.",
	"fix": "Set the taints on the running nodes with kubectl as well, or replace those machines.",
	"loses": {name: _taints(change.after)[name] | some name in retainted},
}) if {
	not version.parts(input.server.version) < [2, 8]
	some change in _clusters
	change.action == "update"
	change.changed["rke_config.machine_pools.taints"]
	not change.drifted["rke_config.machine_pools.taints"]
	retainted := {name |
		some name, taints in _taints(change.before)
		_taints(change.after)[name] != taints
		not rebuilds.by_cluster(change)[name]
	}
	count(retainted) > 0
}

findings contains result.warning("ignored", change, {
	"attribute": $"rke_config.machine_global_config.{min(keys)}",
	"message": $"Rancher drops {text.join(keys)} from the settings of cluster {changes.name(change)}, so no node gets that.",
	"fix": "Write each key as the distribution's flag, in lower case with dashes. Put a number in quotes, and a map in a string.",
	"loses": keys,
}) if {
	some change in _clusters
	_writes_settings(change)
	keys := {key | some [key, _] in (_dropped(change, "after") - _dropped(change, "before"))}
	count(keys) > 0
}

findings contains result.warning("ignored", change, {
	"attribute": rke2.template_attribute,
	"message": $"Template {template} will not be in force on cluster {changes.name(change)}: its own admission file, {file}, comes first.",
	"fix": "Remove admission-control-config-file from kube-apiserver-arg, or put the template's settings in that file.",
	"loses": [template, file],
}) if {
	not rke2.template_overrides_file
	some change in _clusters
	template := value.text(change.after, rke2.template_attribute)
	not template in {"", value.text(change.before, rke2.template_attribute)}
	file := array.reverse(settings.flag(settings.on_servers(change, "after", "sure"), "admission-control-config-file"))[0]
	not endswith(file, "/rancher-psact.yaml")
}

_clusters := [change |
	some change in input.selected
	change.type == "rancher2_cluster_v2"
]

# The dashboard reads these, though Rancher does not make them.
_made_on_demand := {
	"display-add-extension-repos-banner", "ui-banner-dark", "ui-banner-light", "ui-banner-login-consent", "ui-banner-header",
	"ui-banner-footer", "ui-community-links", "ui-custom-links", "ui-favicon", "ui-link-color", "ui-login-background-dark",
	"ui-login-background-light", "ui-logo-dark", "ui-logo-light", "ui-performance", "ui-primary-color", "ui-theme",
}

_correction(name) := $"Correct the name. The nearest is {close}." if {
	close := nearest.name(name, object.keys(live.items("all_settings")))
} else := "Take the name from Global Settings in Rancher."

_kept_for_built_in := {"locked", "default_role", "new_user_default", "timeouts", "labels", "annotations"}

_taints(values) := index.unique({[pool.name, {taint | some taint in value.items(pool, "taints")}] |
	some pool in values.rke_config[0].machine_pools
	object.get(pool, "quantity", 1) != 0
})

_writes_settings(change) if change.action != "update"

_writes_settings(change) if settings.are_edited(change)

_dropped(change, side) := {[key, setting] |
	some document in settings.documents(change, side)
	some key, setting in document
	_is_dropped(key, setting)
}

_is_dropped(key, _) if regex.match(`[_A-Z]`, key)

_is_dropped(_, setting) if type_name(setting) in {"number", "object"}
