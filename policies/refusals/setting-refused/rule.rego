# METADATA
# title: Rancher refuses a setting or a feature flag
# description: |
#   Rancher refuses to write `cacerts`, or a setting that its environment fixes. It checks the settings
#   for sessions and user retention: durations have no unit above hours, schedules are cron expressions,
#   users are kept for at least 336 hours, and a session is no shorter than its idle limit and no longer
#   than retention. It refuses `agent-tls-mode = strict` until every cluster's agent has passed the check.
#
#   The agents' default priority and budget must be sound JSON. From 2.13.8 and 2.14.4, a registration
#   token lasts at least 30 minutes, and longer than its grace period, which is at least 10.
#
#   It refuses a feature that it does not have, and any write to one that is locked. Switching a feature
#   that is not dynamic restarts Rancher in the middle of the apply, which is a warning.
# custom:
#   fix: Use the form or the range that the finding gives.
#   basis: Some of these faults are recorded on a real server. The others, and the restart, rest on reading source.
#   limits: Of a cron expression the fields and their ranges are checked, but not that a range runs upward.
#   supersedes: [edit-ignored, resource-destroyed, server-url-changed, security-lowered]
#   triggers:
#     - types: [rancher2_setting]
#       actions: [create, update, replace]
#       lookups: [all_settings, clusters]
#       new_fields: [clusters]
#       advisory: true
#     - {types: [rancher2_feature], actions: [create, update, replace], lookups: [features], advisory: true}
package cattleguard.rules["setting-refused"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.rules["setting-refused"].agent_defaults
import data.cattleguard.rules["setting-refused"].schedule

findings contains refusal.error(change, _setting_problem(change, change.after.name, value.text(change.after, "value"))) if {
	some change in input.selected
	change.type == "rancher2_setting"
}

findings contains refusal.error(change, _feature_problem(change.after.name)) if {
	some change in input.selected
	change.type == "rancher2_feature"
}

findings contains result.warning("restarts", change, {
	"attribute": "value",
	"summary": $"switching feature {change.after.name} restarts Rancher",
	"message": $"Switching feature {change.after.name} restarts Rancher, and whatever the apply is doing then may fail.",
	"fix": "Apply this by itself.",
	"loses": change.after.name,
}) if {
	some change in input.selected
	change.type == "rancher2_feature"
	not _feature_problem(change.after.name)
	feature := live.items("features")[change.after.name]
	feature.status.dynamic == false
	is_boolean(change.after.value)
	change.after.value != object.get(feature, "value", feature.status["default"])
}

# Only one setting depends on the clusters.
decided contains result.ref(change) if {
	live.whole("all_settings")
	some change in input.selected
	change.type == "rancher2_setting"
	change.after.name != "agent-tls-mode"
}

_feature_problem(name) := refusal.problem("name", why, refusal.instead(name, names), name) if {
	live.whole("features")
	refusal.is_given(name)
	names := object.keys(live.items("features"))
	not name in names
	why := $"this server has no feature {text.quote(name)}"
} else := refusal.problem("value", why, "Remove the resource from the configuration.", name) if {
	why := $"feature {name} is locked to {live.items("features")[name].status.lockedValue}, and Rancher refuses any write to it"
	is_boolean(live.items("features")[name].status.lockedValue)
}

_setting_problem(_, "cacerts", _) := _problem("setting cacerts is read-only", "Change the CA where Rancher is installed.", "read-only")

_setting_problem(change, name, written) := _problem(why, "Change it where Rancher is installed, in its Helm values.", "read-only") if {
	name != "cacerts"
	live.items("all_settings")[name].source == "env"
	why := $"setting {name} is read-only, since an environment variable of Rancher's sets it"
} else := refusal.in_brief(_problem(why, $"Use {_wants[form.kind]}.", written), _invalid_in_brief(name, written)) if {
	form := _forms[name]
	refusal.is_given(written)
	_is_checked(change, form)
	not _fits(form.kind, written)
	why := $"{text.quote(written)} is not valid for setting {name}"
} else := _problem($"setting {name} is {written}, but must be at least 336h", "Use 336h or more, or 0 to keep users.", written) if {
	name == "delete-inactive-user-after"
	refusal.since(change, [2, 9])
	_minutes(name, written) > 0
	_minutes(name, written) < 336 * 60
} else := refusal.in_brief(_problem(why, fix, conflicts), $"{name} = {written} conflicts with another setting") if {
	conflicts := _conflicts(change, name, written)
	count(conflicts) > 0
	why := $"setting {name} is {written}, and cannot be {text.join(conflicts)}"
	fix := "Bring the two in line. If both change, apply the one that makes room first."
} else := _strict_tls_problem(change) if {
	[name, written] == ["agent-tls-mode", "strict"]
}

_invalid_in_brief(name, written) := $"{text.quote(written)} is not valid for {name}" if {
	count(written) <= 16
} else := $"the value of {name} is not valid"

_strict_tls_problem(change) := refusal.in_brief(_problem(why, fix, unready), brief) if {
	_now("agent-tls-mode") == "system-store"
	value.text(change.after, ["annotations", "cattle.io/force"]) != "true"
	input.live.clusters.outdated == false
	unready := {cluster.name |
		some id, cluster in live.items("clusters")
		id != "local"
		not {"type": "AgentTlsStrictCheck", "status": "True"} in value.items(cluster, "conditions")
	}
	count(unready) > 0
	why := $"agent-tls-mode cannot become strict before the agent of {text.named("cluster", unready)} has passed Rancher's TLS check"
	brief := $"{text.plural(count(unready), "cluster")} cannot take agent-tls-mode = strict yet"
	fix := `Connect those clusters first, or force it with the annotation "cattle.io/force" = "true".`
}

# A check that came with a patch release is missing from the `gap` of versions that starts the next minor one.
_is_checked(change, check) if {
	refusal.since(change, check.since)
	not _is_in_gap(change, check)
}

_is_in_gap(change, check) if {
	[first, end] := check.gap
	refusal.since(change, first)
	not refusal.since(change, end)
}

_token_checks := {"since": [2, 13, 8], "gap": [[2, 14], [2, 14, 4]]}

_forms := {
	"auth-user-info-max-age-seconds": {"kind": "seconds", "since": []},
	"auth-user-info-resync-cron": {"kind": "cron", "since": []},
	"auth-user-session-idle-ttl-minutes": {"kind": "some minutes", "since": [2, 11]},
	"auth-user-session-ttl-minutes": {"kind": "minutes", "since": [2, 10]},
	"cluster-agent-default-pod-disruption-budget": {"kind": "budget", "since": [2, 11]},
	"cluster-agent-default-priority-class": {"kind": "priority", "since": [2, 11]},
	"crt-default-grace-period-minutes": object.union(_token_checks, {"kind": "10 minutes"}),
	"crt-default-ttl-minutes": object.union(_token_checks, {"kind": "30 minutes"}),
	"delete-inactive-user-after": {"kind": "duration", "since": [2, 9]},
	"disable-inactive-user-after": {"kind": "duration", "since": [2, 9]},
	"fleet-agent-default-pod-disruption-budget": {"kind": "budget", "since": [2, 14]},
	"fleet-agent-default-priority-class": {"kind": "priority", "since": [2, 14]},
	"user-last-login-default": {"kind": "time", "since": [2, 9]},
	"user-retention-cron": {"kind": "cron", "since": [2, 9]},
}

_wants := {
	"10 minutes": "a whole number of minutes, from 10 up",
	"30 minutes": "a whole number of minutes, from 30 up",
	"budget": `JSON with both limits as strings, one of them "0", such as {"minAvailable": "1", "maxUnavailable": "0"}`,
	"cron": "a cron expression of five fields, such as 0 3 * * *",
	"duration": "a duration in hours, minutes or seconds, such as 2160h for 90 days",
	"minutes": "a whole number of minutes",
	"priority": `JSON such as {"value": 1000, "preemptionPolicy": "Never"}, with a value between -1000000000 and 1000000000`,
	"seconds": "a number of seconds",
	"some minutes": "a whole number of minutes, from 1 up",
	"time": "a time such as 2025-01-31T00:00:00Z",
}

_fits("10 minutes", written) if regex.match(`^\+?0*[1-9]\d+$`, written)

_fits("30 minutes", written) if regex.match(`^\+?0*([3-9]\d|[1-9]\d{2,})$`, written)

_fits("budget", written) if agent_defaults.is_budget(written)

_fits("cron", written) if schedule.is_cron(written)

_fits("duration", written) if schedule.minutes(written) >= 0

_fits("minutes", written) if regex.match(`^\+?\d+$`, written)

_fits("priority", written) if agent_defaults.is_priority(written)

_fits("seconds", written) if schedule.minutes($"{written}s")

_fits("some minutes", written) if regex.match(`^\+?0*[1-9]\d*$`, written)

_fits("time", written) if regex.match(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$`, written)

# The `short` setting may not be longer than the `long` one, nor as long if the bound is `strict`.
# Rancher checks that when it writes one of `checked`.
_bounds := [
	{"short": "auth-user-session-idle-ttl-minutes", "long": "auth-user-session-ttl-minutes", "checked": {"short"}, "since": [2, 11]},
	{"short": "auth-user-session-ttl-minutes", "long": "disable-inactive-user-after", "checked": {"short", "long"}, "since": [2, 10]},
	{"short": "auth-user-session-ttl-minutes", "long": "delete-inactive-user-after", "checked": {"short", "long"}, "since": [2, 10]},
	object.union(_token_checks, {
		"short": "crt-default-grace-period-minutes", "long": "crt-default-ttl-minutes",
		"checked": {"short", "long"}, "strict": true,
	}),
]

_conflicts(change, name, written) := {conflict |
	some bound in _bounds
	some side in bound.checked
	bound[side] == name
	_is_checked(change, bound)
	other := {"short": bound.long, "long": bound.short}[side]
	values := {name: written, other: _later(other)}
	_exceeds(bound, values)
	conflict := $"{_comparison(bound, side)} {other}, which is {_later(other)}"
}

_comparison(bound, side) := {"short": "as long as or longer than", "long": "as short as or shorter than"}[side] if {
	bound.strict
} else := {"short": "longer than", "long": "shorter than"}[side]

_exceeds(bound, values) if {
	bound.strict
	_minutes(bound.short, values[bound.short]) == _minutes(bound.long, values[bound.long])
}

# A retention of zero is none.
_exceeds(bound, values) if {
	longest := _minutes(bound.long, values[bound.long])
	[_forms[bound.long].kind, longest] != ["duration", 0]
	_minutes(bound.short, values[bound.short]) > longest
}

_minutes(name, written) := schedule.minutes(written) if {
	_forms[name].kind == "duration"
} else := schedule.minutes($"{written}m") if {
	_fits("minutes", written)
}

_now(name) := value.first([value.text(setting, "value"), value.text(setting, "default")]) if setting := live.items("all_settings")[name]

_later(name) := _planned[name] if {
	_planned[name] != ""
} else := _now(name)

_planned := index.unique({[change.after.name, value.text(change.after, "value")] | some change in changes.written("rancher2_setting")})

_problem(why, fix, facts) := {"attribute": "value", "why": why, "fix": fix, "facts": facts}
