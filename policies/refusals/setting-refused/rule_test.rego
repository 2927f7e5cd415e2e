package cattleguard.rules["setting-refused_test"]

import data.cattleguard.lib.fixture

_live := {
	"all_settings": {
		"auth-user-session-ttl-minutes": {"value": "", "default": "960"},
		"disable-inactive-user-after": {"value": "720h"},
		"agent-tls-mode": {"value": "system-store"},
		"agent-image": {"source": "env"},
	},
	"clusters": {"local": {"name": "local"}, "c-1": {"name": "edge", "conditions": [{"type": "Ready", "status": "True"}]}},
	"features": {
		"harvester": {"status": {"default": true, "dynamic": true}},
		"fleet": {"status": {"default": true, "dynamic": false}},
		"rke2": {"status": {"default": true, "lockedValue": false}},
	},
}

_setting(name, value) := fixture.create($`rancher2_setting.all["{name}"]`, {"name": name, "value": value})

_set(name, value) := fixture.plan([_setting(name, value)], _live)

_switch(name, value) := fixture.plan([fixture.create("rancher2_feature.a", {"name": name, "value": value})], _live)

_forced := object.union(_setting("agent-tls-mode", "strict"), {"after": {"annotations": {"cattle.io/force": "true"}}})

_idle := "auth-user-session-idle-ttl-minutes"

cases["a duration is in days"] := {
	"input": fixture.plan([_setting("disable-inactive-user-after", "90d")], {}),
	"want": [["error", "refused: \"90d\" is not valid for disable-inactive-user-after", "2160h"]],
}

cases["users are deleted too soon"] := {
	"input": _set("delete-inactive-user-after", "335h"),
	"want": [["error", "at least 336h"]],
}

cases["a schedule is a word"] := {
	"input": _set("user-retention-cron", "daily"),
	"want": [["error", "five fields"]],
}

cases["a schedule has hour 24"] := {
	"input": _set("user-retention-cron", "0 24 * * *"),
	"want": [["error", "five fields"]],
}

cases["a time is only a date"] := {
	"input": _set("user-last-login-default", "2025-01-31"),
	"want": [["error", "T00:00:00Z"]],
}

cases["the idle limit outlasts the session"] := {
	"input": _set(_idle, "961"),
	"want": [["error", "which is 960"]],
}

cases["retention is shorter than a session"] := {
	"input": _set("disable-inactive-user-after", "12h"),
	"want": [["error", "shorter than"]],
}

cases["a session outlasts retention"] := {
	"input": _set("auth-user-session-ttl-minutes", "50000"),
	"want": [["error", "which is 720h"]],
}

cases["the environment fixes the setting"] := {
	"input": _set("agent-image", "a"),
	"want": [["error", "read-only"]],
}

cases["the CA is written"] := {
	"input": _set("cacerts", "a"),
	"want": [["error", "read-only"]],
}

cases["an agent is not ready for strict TLS"] := {
	"input": _set("agent-tls-mode", "strict"),
	"want": [["error", "cluster edge"]],
}

cases["a feature is misspelt"] := {
	"input": _switch("harvestor", false),
	"want": [["error", "refused: this server has no feature \"harvestor\"", "\"harvester\""]],
}

cases["a feature is locked"] := {
	"input": _switch("rke2", false),
	"want": [["error", "locked to false"]],
}

cases["a feature restarts Rancher"] := {
	"input": _switch("fleet", false),
	"want": [["warning", "switching feature fleet restarts Rancher", "restarts Rancher"]],
}

cases["a duration is in hours"] := {
	"input": _set("delete-inactive-user-after", "2160h30m"),
	"want": [],
}

cases["retention is off"] := {
	"input": _set("delete-inactive-user-after", "0"),
	"want": [],
}

cases["a value is empty"] := {
	"input": _set("user-retention-cron", ""),
	"want": [],
}

cases["a value is not known yet"] := {
	"input": _set("user-retention-cron", "(unknown)"),
	"want": [],
}

cases["a schedule has steps and names"] := {
	"input": _set("user-retention-cron", "*/15 0-6,22 1 JAN mon-fri"),
	"want": [],
}

cases["a schedule is a descriptor"] := {
	"input": _set("user-retention-cron", "@daily"),
	"want": [],
}

cases["a time is whole"] := {
	"input": _set("user-last-login-default", "2025-01-31T00:00:00+01:00"),
	"want": [],
}

cases["the idle limit equals the session"] := {
	"input": _set(_idle, "960"),
	"want": [],
}

cases["the session grows with its idle limit"] := {
	"input": fixture.plan([_setting(_idle, "1200"), _setting("auth-user-session-ttl-minutes", "1440")], _live),
	"want": [],
}

cases["strict TLS is forced"] := {
	"input": fixture.plan([_forced], _live),
	"want": [],
}

cases["another setting is free text"] := {
	"input": _set("ui-brand", "90d"),
	"want": [],
}

cases["a dynamic feature is switched"] := {
	"input": _switch("harvester", false),
	"want": [],
}

cases["a feature keeps its value"] := {
	"input": _switch("fleet", true),
	"want": [],
}

_token_settings := {"crt-default-ttl-minutes": {"default": "43200"}, "crt-default-grace-period-minutes": {"default": "180"}}

_set_on(version, name, value) := object.union(
	fixture.plan([_setting(name, value)], {"all_settings": _token_settings}),
	{"server": {"version": version}},
)

_budget := "cluster-agent-default-pod-disruption-budget"

_priority := "fleet-agent-default-priority-class"

cases[$"{name} = {value} is refused on {version}"] := {"input": _set_on(version, name, value), "want": [["error", says]]} if {
	some [version, name, value, says] in [
		["v2.13.8", "crt-default-ttl-minutes", "29", "from 30 up"],
		["v2.14.4", "crt-default-ttl-minutes", "30d", "from 30 up"],
		["v2.15.0", "crt-default-ttl-minutes", "180", "as short as or shorter than crt-default-grace-period-minutes"],
		["v2.15.0", "crt-default-grace-period-minutes", "9", "from 10 up"],
		["v2.15.0", "crt-default-grace-period-minutes", "50000", "longer than crt-default-ttl-minutes"],
		["v2.13.0", _budget, `{"minAvailable": "1"}`, "both limits"],
		["v2.13.0", _budget, `{"minAvailable": 1, "maxUnavailable": "0"}`, "as strings"],
		["v2.13.0", _budget, `{"minAvailable": "1", "maxUnavailable": "10%"}`, "one of them"],
		["v2.14.0", _priority, `{"value": 1000000001}`, "between"],
		["v2.14.0", _priority, `{"value": 1, "preemptionPolicy": "never"}`, "Never"],
		["v2.14.0", _priority, "1000", "JSON"],
	]
}

cases[$"{name} = {value} passes on {version}"] := {"input": _set_on(version, name, value), "want": []} if {
	some [version, name, value] in [
		["v2.13.7", "crt-default-ttl-minutes", "29"],
		["v2.14.3", "crt-default-ttl-minutes", "29"],
		["v2.15.0", "crt-default-ttl-minutes", "181"],
		["v2.15.0", "crt-default-grace-period-minutes", "10"],
		["v2.13.0", _budget, `{"minAvailable": "0", "maxUnavailable": "50%"}`],
		["v2.13.0", _budget, ""],
		["v2.13.0", _priority, "1000"],
		["v2.14.0", _priority, `{"Value": -5, "preemptionPolicy": null}`],
	]
}
