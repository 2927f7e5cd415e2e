# From 2.15 a feature hides local login, and refuses new local users, while any outside provider is enabled.
package cattleguard.lib.local_login

import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.logins

feature := "hide-local-auth-provider"

hidden_now if {
	_feature_is_on_now
	count(providers_now) > 0
}

# hidden_later is about the server once the whole run is applied.
hidden_later if {
	_feature_is_on_later
	count(providers_later) > 0
}

# providers_now and providers_later are the ids of the outside providers that are enabled.
providers_now := {id |
	some id, config in live.items("auth_configs")
	id != "local"
	config.enabled == true
}

providers_later := (providers_now - {change.id | some change in logins.switched_off}) | {logins.id(change) | some change in _enabling}

# hiding are the changes that bring it about.
hiding contains change if {
	not _feature_is_on_now
	some change in _feature_writes
}

hiding contains change if {
	count(providers_now) == 0
	some change in _enabling
}

_enabling := [change |
	some change in logins.configs
	change.action in {"create", "update", "replace"}
	change.after.enabled == true
]

_feature_is_on_now if {
	flag := live.items("features")[feature]
	object.get(flag, "value", flag.status["default"]) == true
}

_feature_is_on_later if {
	_feature_is_on_now
	count(_feature_writes) == 0
}

_feature_is_on_later if {
	live.items("features")[feature]
	some change in _feature_writes
	change.after.value == true
}

_feature_writes := [change |
	some change in changes.written("rancher2_feature")
	change.after.name == feature
]
