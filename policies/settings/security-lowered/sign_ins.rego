# The settings and tokens that say who is trusted, and for how long.
package cattleguard.rules["security-lowered"].sign_ins

import data.cattleguard.lib.edits
import data.cattleguard.lib.live
import data.cattleguard.lib.text
import data.cattleguard.lib.value

steps(change) := {object.union(step, {"attribute": $"value.{name}", "facts": new})} if {
	change.type == "rancher2_setting"
	name := change.after.name
	new := value.first([value.text(change.after, "value"), _default(name)])
	step := _setting_step(name, _old(change, name), new)
} else := _token(change)

# needs_the_server is true where the plan lacks the value in force, or the limit that Rancher cuts a token to.
needs_the_server(change) if {
	change.type == "rancher2_setting"
	change.after.name in object.keys(_defaults)
}

needs_the_server(change) if {
	path := _ttl_path(change)
	_is_lifted(edits.old(change, path), _seconds(edits.new(change, path)))
}

# Rancher's own defaults. That of agent-tls-mode depends on how old the installation is.
_defaults := {
	"agent-tls-mode": "",
	"auth-token-max-ttl-minutes": "129600",
	"auth-user-session-idle-ttl-minutes": "960",
	"auth-user-session-ttl-minutes": "960",
	"kubeconfig-default-token-ttl-minutes": "43200",
	"password-min-length": "12",
}

# What each lifetime is for, and what 0 means.
_lifetimes := {
	"auth-token-max-ttl-minutes": ["API tokens", "for ever"],
	"auth-user-session-idle-ttl-minutes": ["idle sessions", "as long as busy ones"],
	"auth-user-session-ttl-minutes": ["sessions", "for ever"],
	"kubeconfig-default-token-ttl-minutes": ["kubeconfig tokens", "as long as any token may"],
}

_default(name) := value.first([value.text(live.items("all_settings"), [name, "default"]), _defaults[name]])

_on_server(name) := value.first([value.text(live.items("all_settings"), [name, "value"]), _default(name)])

_old(change, name) := value.first([value.text(change.before, "value"), _defaults[name]]) if {
	change.action == "update"
} else := _on_server(name)

_setting_step("agent-tls-mode", "strict", "system-store") := {
	"summary": "lets agents trust any public CA for Rancher's address",
	"harm": "whoever gets such a certificate, and can intercept the connection, controls the clusters",
	"fix": "Keep agent-tls-mode at strict, and give Rancher its CA in the setting cacerts.",
}

_setting_step("password-min-length", old, new) := {
	"summary": $"allows passwords of {text.plural(value.whole_number(new), "character")}",
	"harm": $"local users needed {old} until now, and shorter passwords are easier to guess",
	"fix": "Keep password-min-length at 12 or more.",
} if {
	value.whole_number(new) < min([value.whole_number(old), 12])
}

_setting_step(name, old, new) := {
	"summary": $"lets {what} last {_span(value.whole_number(new) * 60, unlimited)}",
	"harm": $"{name} allowed {_span(value.whole_number(old) * 60, unlimited)}, and a stolen one works for as long as it lasts",
	"fix": $"Keep {name} at {old}, or near it.",
} if {
	[what, unlimited] := _lifetimes[name]
	_is_lifted(value.whole_number(old), value.whole_number(new))
}

_token(change) := {{
	"attribute": path,
	"summary": $"lets a token last {_span(new, "for ever")}",
	"harm": $"it lasted {_span(old, "")}, and a stolen token works for as long as it lasts",
	"fix": $"Keep {path} at {old}, or near it.",
	"facts": new,
}} if {
	path := _ttl_path(change)
	old := edits.old(change, path)
	new := _cut_to(_seconds(edits.new(change, path)), value.whole_number(_on_server("auth-token-max-ttl-minutes")) * 60)
	_is_lifted(old, new)
} else := set()

_ttl_path(change) := "token_ttl" if change.type == "rancher2_bootstrap"

_ttl_path(change) := "ttl" if endswith(change.type, "token")

_seconds(null) := 0

_seconds(ttl) := ttl if is_number(ttl)

# A state has the lifetime that Rancher granted, so a longer one in the configuration shows as an edit in every plan.
_cut_to(asked, limit) := asked if {
	limit == 0
} else := limit if {
	asked == 0
} else := min([asked, limit])

# A lifetime of 0 has no end.
_is_lifted(old, 0) if old > 0

_is_lifted(old, new) if {
	old > 0
	new > old * 2
}

_span(seconds, unlimited) := unlimited if {
	seconds == 0
} else := text.plural(round(seconds / 86400), "day") if {
	seconds >= 2 * 86400
} else := text.plural(round(seconds / 3600), "hour") if {
	seconds >= 2 * 3600
} else := text.plural(ceil(seconds / 60), "minute")
