# METADATA
# title: An app's repository, chart or version does not exist
# description: |
#   The provider looks the chart up in the repository's index, in the app's own cluster. If the
#   repository, the chart or the version is not there, it retries for two minutes and fails. It looks
#   again for every update, so an app whose version has left the index can no longer be changed.
# custom:
#   fix: Use the name or version that the finding offers, or add the repository with a rancher2_catalog_v2.
#   basis: Some of these faults are recorded on a real server. The others rest on reading source.
#   limits: |
#     The charts of a repository that the run creates or points elsewhere are not known yet, and are
#     not checked. Nor is a version that is a range.
#   supersedes: [app-upgrade-unsafe]
#   triggers:
#     - types: [rancher2_app_v2]
#       actions: [create, update, replace]
#       lookups: [repositories, charts]
#       advisory: true
package cattleguard.rules["chart-missing"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.lib.version

findings contains refusal.error(change, _problem(change.after)) if {
	some change in input.selected
	_can_be_checked(change)
}

decided contains result.ref(change) if {
	some change in input.selected
	not _can_be_checked(change)
}

_can_be_checked(change) if {
	not _cannot_be_uninstalled(change)
	refusal.is_given(change.after.cluster_id)
	refusal.is_given(change.after.repo_name)
	not [change.after.cluster_id, change.after.repo_name] in _refilled
	not [change.after.cluster_id, "(unknown)"] in _refilled
}

# An app that was imported without its namespace fails before its successor is tried, as app-import-id says.
_cannot_be_uninstalled(change) if {
	change.action == "replace"
	not contains(change.id, "/")
}

# _refilled are the repositories that get a new index in this run.
_refilled := {[change.after.cluster_id, change.after.name] |
	some change in changes.written("rancher2_catalog_v2")
	some attribute in ["url", "git_repo", "git_branch", "secret_name", "ca_bundle", "insecure", "enabled"]
	refusal.brings(change, attribute)
}

_repositories(app) := $"repositories/{app.cluster_id}"

_charts(app) := $"charts/{app.cluster_id}/{app.repo_name}"

_problem(app) := refusal.problem("repo_name", why, refusal.instead(app.repo_name, names), app.repo_name) if {
	live.whole(_repositories(app))
	names := live.ids(_repositories(app))
	not app.repo_name in names
	why := $"the app's cluster has no chart repository {text.quote(app.repo_name)}"
} else := refusal.problem("repo_name", why, "Correct the repository's address or credentials first.", app.repo_name) if {
	status := live.items(_repositories(app))[app.repo_name].status
	{"type": "Downloaded", "status": "False"} in status.conditions
	value.text(status, "indexConfigMapName") == ""
	why := $"Rancher could not download repository {app.repo_name}"
} else := refusal.problem("chart_name", why, refusal.instead(app.chart_name, names), app.chart_name) if {
	live.whole(_charts(app))
	refusal.is_given(app.chart_name)
	names := live.ids(_charts(app))
	not app.chart_name in names
	why := $"repository {app.repo_name} has no chart {text.quote(app.chart_name)}"
} else := refusal.problem("chart_version", why, _version_fix(app.chart_version, versions), app.chart_version) if {
	versions := live.items(_charts(app))[app.chart_name].versions
	regex.match(`^v?\d+\.\d+\.\d+([-+]\S*)?$`, value.text(app, "chart_version"))
	not _core(app.chart_version) in {_core(offered) | some offered in versions}
	why := $"repository {app.repo_name} has no version {app.chart_version} of chart {app.chart_name}"
}

# Helm matches a version whatever its v and its build suffix.
_core(written) := split(trim_prefix(written, "v"), "+")[0]

_version_fix(wanted, versions) := $"The newest of that minor version is {max(same_minor)[1]}." if {
	same_minor := {[parts, offered] |
		some offered in versions
		parts := version.parts(offered)
		array.slice(parts, 0, 2) == array.slice(version.parts(wanted), 0, 2)
	}
	count(same_minor) > 0
} else := $"Use one that it has. The newest are {text.join(array.slice(versions, 0, 3))}."
