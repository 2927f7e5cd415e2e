# What an app, a bundled chart or a manifest comes to where no rule finds a harm in it.
package cattleguard.account.releases

import data.cattleguard.account.release_objects
import data.cattleguard.lib.releases
import data.cattleguard.lib.result
import data.cattleguard.lib.text

# Any update makes Helm upgrade an app, and these attributes say to what.
_app_attributes := {
	"chart_name", "chart_version", "values", "repo_name", "system_default_registry", "cleanup_on_fail",
	"disable_hooks", "disable_open_api_validation", "force_upgrade", "skip_schema_validation", "wait",
}

_with_releases := [change |
	some type in ["rancher2_app_v2", "rancher2_cluster_v2"]
	some change in input.changes[type]
	change.releases
]

overrides contains _override(change, attribute, row) if {
	some change in _with_releases
	change.type == "rancher2_app_v2"
	row := _row(change.releases)
	some attribute in _app_attributes
}

overrides contains _override(change, "rke_config.additional_manifest", _row([release])) if {
	some change in _with_releases
	some release in change.releases
	release.source == "manifest"
}

# Rendering cannot tell what a setting does inside a network plugin, so the rows for a bundled chart's keys stay.
overrides contains _beside(change, release, "restarts", _restart_text(release)) if {
	some change in _with_releases
	some release in change.releases
	not _has_own_row(change, release)
	count(_restarted(release)) > 0
}

overrides contains _beside(change, release, "unjudged", reason) if {
	some change in _with_releases
	some release in change.releases
	release.source != "bundled"
	some reason in _reasons(change, release)
}

_override(change, attribute, row) := object.union(row, {"change": result.ref(change), "attribute": attribute})

_beside(change, release, effect, sentence) := _override(change, releases.attribute(change, release), {
	"effect": effect,
	"text": sentence,
	"beside": true,
})

_has_own_row(_, release) if release.source == "manifest"

_has_own_row(change, release) if {
	release.source == "app"
	count(_app_attributes & object.keys(change.changed)) > 0
}

# An app has two releases if its chart brings another along.
_row(own) := {"effect": "none", "text": "Helm stops before it changes anything."} if {
	some release in own
	release.refusal
} else := {"effect": "unjudged", "content": true, "text": _unread(own)[0].doubts[0]} if {
	count(_unread(own)) > 0
} else := {"effect": "restarts", "text": concat(" ", restarts)} if {
	restarts := [_restart_text(release) |
		some release in own
		count(_restarted(release)) > 0
	]
	count(restarts) > 0
} else := {"effect": "unjudged", "text": doubts[0]} if {
	doubts := array.flatten([release.doubts | some release in own])
	count(doubts) > 0
} else := {"effect": "none", "text": _quiet_text(array.flatten([release.objects | some release in own]))}

_unread(own) := [release |
	some release in own
	not release.is_read
]

_restarted(release) := {releases.label(release, item) |
	some item in release.objects
	_restarts(release, item)
}

_restarts(_, item) if release_objects.restarts(item)

# A workload that comes back under another name restarts too.
_restarts(release, item) if {
	item.action == "delete"
	item.kind in releases.controllers
	count(releases.created(release, releases.controllers)) > 0
}

_restart_text(release) := $"The pods of {text.join(_restarted(release))} restart."

_quiet_text(items) := "No object in the cluster changes." if {
	count(items) == 0
} else := "No pod restarts, so those that run may keep their old settings." if {
	some item in items
	item.kind in {"ConfigMap", "Secret"}
	count(object.keys(item.edits) & {"data", "stringData"}) > 0
} else := "No pod that runs is restarted."

_reasons(change, release) := {doubt |
	true in {release.is_read, _has_own_row(change, release)}
	some doubt in release.doubts
} | release_objects.unread(change, release)
