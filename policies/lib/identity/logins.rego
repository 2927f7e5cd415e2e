# The login providers that a run switches off, and who signs in through them.
package cattleguard.lib.logins

import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.run
import data.cattleguard.lib.value

configs := [change |
	some change in run.all_changes
	startswith(change.type, "rancher2_auth_config_")
]

# switched_off are the providers that the run really disables.
switched_off := [change |
	some change in configs
	is_switched_off(change)
]

# is_asked_off is true for a provider that is on, and that the configuration deletes or disables.
is_asked_off(change) if {
	_disables(change)
	current(change).enabled == true
}

is_switched_off(change) if {
	is_asked_off(change)
	not stays_on(change)
}

# The provider asks Rancher to disable only these three. For the others it sends an update that leaves a false value out.
stays_on(change) if {
	change.action == "update"
	not trim_prefix(change.type, "rancher2_auth_config_") in {"activedirectory", "freeipa", "openldap"}
}

# A new resource has no id yet. Rancher's is the end of the type's name, without underscores.
id(change) := replace(trim_prefix(change.type, "rancher2_auth_config_"), "_", "") if {
	change.id == ""
} else := change.id

current(change) := object.get(live.items("auth_configs"), change.id, change.before)

_disables(change) if changes.destroys(change)

_disables(change) if {
	change.action == "update"
	change.before.enabled == true
	change.after.enabled == false
}

# only_way_in is true for a user who has no password, and signs in through this provider.
only_way_in(change, user) if {
	value.text(user, "username") == ""
	some principal in user.principalIds
	startswith(principal, $"{change.id}_user://")
}

# serves_group is true for a group of this provider's, whatever it calls its groups.
serves_group(change, principal) if startswith(principal, $"{change.id}_")
