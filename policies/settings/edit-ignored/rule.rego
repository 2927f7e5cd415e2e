# METADATA
# title: The apply succeeds, and does not do what the configuration says
# description: |
#   | Edit | What happens |
#   |-|-|
#   | A `rancher2_setting` with a name that Rancher does not know | it is created, and nothing reads it |
#   | A change to a built-in role, other than locking it or making it a default | Rancher discards it, and the diff returns |
#   | A taint on a pool that has machines | only machines that join later get it, or lose it |
#   | A machine setting that is a number or a map, or has `_` or capitals in its key | Rancher drops it on the way to the nodes |
#   | A machine setting that is not in Rancher's lists for the cluster's release | Rancher drops it in the same way |
#   | A setting of servers in a selector that picks only workers | Rancher drops it in the same way |
#   | An item of a setting that the distribution cannot use, such as a misspelt chart in `disable` | the nodes skip it |
#   | The machine setting `data-dir` | Rancher drops it, and takes the directory from `data_directories` |
#   | A Pod Security template on a cluster with an admission file of its own | from Rancher 2.12.3, the file stays in force |
# custom:
#   fix: The finding says what to do instead.
#   basis: Roles and settings are recorded on a real server. What reaches the nodes rests on reading source.
#   limits: |
#     Offline, or with a snapshot that lacks the releases' lists, a machine setting that only some releases have is listed as not judged.
#     A key of the other distribution, or one that is much like a real key, is reported even then.
#   triggers:
#     - {types: [rancher2_setting], actions: [create, replace], lookups: [all_settings], later: true}
#     - {types: [rancher2_role_template, rancher2_global_role], actions: [update]}
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config], lookups: [releases], later: true}
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - default_pod_security_admission_configuration_template_name
#         - rke_config.machine_global_config
#         - rke_config.machine_selector_config
#         - rke_config.machine_pools.taints
#       reads: []
#       lookups: [releases]
#       later: true
package cattleguard.rules["edit-ignored"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.key_edits
import data.cattleguard.lib.live
import data.cattleguard.lib.nearest
import data.cattleguard.lib.rebuilds
import data.cattleguard.lib.release
import data.cattleguard.lib.result
import data.cattleguard.lib.rke2
import data.cattleguard.lib.settings
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.lib.version
import data.cattleguard.rules["edit-ignored"].dropped
import data.cattleguard.rules["edit-ignored"].skipped

findings contains result.warning("ignored", change, {
	"attribute": $"value.{name}",
	"summary": $"Rancher has no setting {name}",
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
	"summary": $"Rancher discards the edit to built-in role {changes.name(change)}",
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
	"summary": $"only new nodes of {summaries.named("pool", retainted)} get the new taints",
	"cause": summaries.cause(retainted),
	"message": $"Only new nodes of {text.named("pool", retainted)} in cluster {changes.name(change)} get the new taints.",
	"fix": "Set the taints on the running nodes with kubectl as well, or replace those machines.",
	"loses": {name: _taints(change.pools.after[name]) | some name in retainted},
}) if {
	not version.parts(input.server.version) < [2, 8]
	some change in _clusters
	change.action == "update"
	change.changed["rke_config.machine_pools.taints"]
	not change.drifted["rke_config.machine_pools.taints"]
	retainted := {name |
		some name, old in change.pools.before
		new := change.pools.after[name]
		not 0 in {old.count, new.count}
		_taints(old) != _taints(new)
		not rebuilds.by_cluster(change)[name]
	}
	count(retainted) > 0
}

findings contains result.warning("ignored", change, {
	"attribute": $"rke_config.machine_global_config.{min(keys)}",
	"summary": $"no node gets {summaries.named("setting", keys)}, as it is written",
	"cause": summaries.cause(keys),
	"message": $"Rancher drops {text.join(keys)} from the settings of cluster {changes.name(change)}, so no node gets that.",
	"fix": concat(" ", array.concat(_hints(change, keys), [_proper_form])),
	"loses": keys,
}) if {
	some change in _clusters
	_writes_settings(change)
	keys := dropped.for_their_form(change)
	count(keys) > 0
}

findings contains result.warning("ignored", change, {
	"attribute": min({path | some [_, path] in unlisted}),
	"summary": $"no node gets unknown {summaries.named("setting", keys)}",
	"cause": summaries.cause(keys),
	"message": $"Rancher drops {text.join(keys)} from the settings of cluster {changes.name(change)}: it knows no such setting for {named}.",
	"fix": _another_way(change, keys),
	"loses": ["not in the release", keys],
}) if {
	some change in _clusters
	unlisted := dropped.by_the_release(change)
	keys := {key | some [key, _] in unlisted}
	count(keys) > 0
	named := release.version(change, "after")
}

findings contains result.warning("ignored", change, {
	"attribute": $"rke_config.machine_selector_config.config.{key}",
	"summary": $"no node gets setting {key}: its selector picks only workers",
	"message": $"No node of cluster {changes.name(change)} gets {key}: only servers take it, and its selector picks only workers.",
	"fix": $"Move {key} to machine_global_config.",
	"loses": ["for no server", key],
}) if {
	some change in _clusters
	_writes_settings(change)
	some key in dropped.for_no_server(change)
}

findings contains result.warning("ignored", change, {
	"attribute": edit.path,
	"summary": $"the nodes skip {summaries.list(items)} in {edit.key}",
	"cause": summaries.cause(items),
	"message": $"The nodes of cluster {changes.name(change)} restart, and skip {text.join(items)} in {edit.key}.",
	"fix": concat(" ", sort({fix | some fix in fixes})),
	"loses": ["skipped", edit.key, items],
}) if {
	some change in _clusters
	some edit in key_edits.of(change)
	fixes := skipped.items(edit)
	items := object.keys(fixes)
	count(items) > 0
}

findings contains result.warning("ignored", change, {
	"attribute": min(paths),
	"summary": "no node gets setting data-dir",
	"message": $"Rancher drops data-dir from the settings of cluster {changes.name(change)}, so the nodes do not keep their data there.",
	"fix": _data_directory_fix(change),
	"loses": "data-dir",
}) if {
	some change in _clusters
	paths := dropped.data_directory(change)
	count(paths) > 0
}

findings contains result.warning("ignored", change, {
	"attribute": rke2.template_attribute,
	"summary": $"template {template} is not enforced: its own admission file comes first",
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

decided contains result.ref(change) if {
	some change in _clusters
	not release.is_needed_by(change)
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

_taints(pool) := {taint | some taint in value.items(pool, "taints")}

_writes_settings(change) if change.action != "update"

_writes_settings(change) if settings.are_edited(change)

_proper_form := "Write each key as the distribution's flag, in lower case with dashes. Put a number in quotes, and a map in a string."

_another_way(change, keys) := concat(" ", _hints(change, keys)) if {
	every key in keys {
		_hint(release.version(change, "after"), key)
	}
} else := concat(" ", array.concat(_hints(change, keys), [by_file])) if {
	folder := $"/etc/rancher/{settings.distribution(change.after)}/config.yaml.d"
	by_file := $"Correct or remove the key. To set it all the same, put a file in {folder} with machine_selector_files."
}

_hints(change, keys) := sort({_hint(release.version(change, "after"), key) | some key in keys})

_hint(named, key) := $"Correct {key}: the nearest real key is {real}." if {
	real := release.meant(named, key)
} else := $"Remove {key}, which only the other distribution has." if {
	release.belongs_to_other_distribution(named, key)
} else := "Set up snapshots in the etcd block of rke_config." if {
	regex.match(`^etcd-(s3|disable-snapshots|snapshot-(retention|schedule-cron))`, key)
}

_data_directory_fix(change) := "Remove data-dir. Only a new cluster can be given another directory, in data_directories." if {
	change.action == "update"
} else := $"Remove data-dir, and put this in rke_config:\n\n{block}" if {
	[directory] := sort(settings.values_of(change, "after", "data-dir"))
	not value.opaque(directory)
	block := text.block("data_directories", [$"k8s_distro = {text.hcl(directory)}"])
} else := "Remove data-dir, and set data_directories.k8s_distro in rke_config."
