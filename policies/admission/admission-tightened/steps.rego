# Finds the steps by which Pod Security settings get stricter.
#
# A step is a pair: "level" or "version" with its new value, "plugin" with "", or a list of exemptions with a name that leaves it.
package cattleguard.rules["admission-tightened"].steps

import data.cattleguard.lib.pod_security
import data.cattleguard.lib.posture
import data.cattleguard.lib.value

# of_settings compares a cluster's or a template's. Settings that cannot be read count as the loosest before, and give no step after.
of_settings(before, after) := set() if {
	not is_readable(after)
} else := set() if {
	after.disabled
} else := {["plugin", ""]} | of_policy(_loosest(after), _default_policy(after)) if {
	before.disabled
} else := of_policy(_loosest(after), _default_policy(after)) if {
	not posture.readable(before.psa)
} else := set() if {
	_default_policy(before).level != "privileged"
	_default_policy(after).level == "privileged"
} else := union({
	of_policy(_default_policy(before), _default_policy(after)),
	_repinned(_default_policy(before), _default_policy(after)),
	_lost_exemptions(before, after),
})

# of_policy compares what one namespace enforces. Any other version can refuse more, since later ones also allow new things.
of_policy(before, after) := {["level", after.level]} if {
	posture.levels[after.level] > posture.levels[before.level]
} else := _repinned(before, after) if {
	after.level != "privileged"
} else := set()

# A default version counts even beside the level privileged, since a namespace's label may set only a level.
_repinned(before, after) := {["version", after.version] |
	after.version != before.version
	after.minor != before.minor
}

_lost_exemptions(before, after) := {[list, name] |
	some list in ["namespaces", "usernames", "runtimeClasses"]
	some name in (pod_security.exempt(before, list) - pod_security.exempt(after, list))
}

_default_policy(settings) := pod_security.policy_of(level, version, settings.minor) if {
	level := posture.level(settings.psa, "enforce")
	version := value.text(settings.psa.defaults, "enforce-version")
}

_loosest(settings) := pod_security.policy_of("privileged", "latest", settings.minor)

# is_readable is not true of settings with a part that is not known until apply.
is_readable(settings) if {
	posture.readable(settings.psa)
	not contains(json.marshal(settings.psa), "(unknown)")
}
