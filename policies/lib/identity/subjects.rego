# Names the people and groups behind role bindings.
package cattleguard.lib.subjects

import data.cattleguard.lib.live
import data.cattleguard.lib.value

user_name(id) := value.first([value.text(user, "username"), value.text(user, "name"), id]) if {
	user := object.get(live.items("users"), id, {})
}

# of_binding names a live binding's user or group.
of_binding(binding) := value.first([
	user_name(value.text(binding, "userId")),
	value.text(binding, "userPrincipalId"),
	value.text(binding, "groupPrincipalId"),
	"a service account",
])

# admin_roles are the global roles that grant everything.
admin_roles := {"admin"} | {id |
	some id, role in live.items("global_roles")
	some rule in role.rules
	every list in ["apiGroups", "resources", "verbs"] {
		"*" in rule[list]
	}
}
