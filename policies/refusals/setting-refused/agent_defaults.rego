# Reads the settings that hold an agent's default priority and budget, as Rancher's webhook does.
package cattleguard.rules["setting-refused"].agent_defaults

import data.cattleguard.lib.index

is_priority(written) if {
	fields := _fields(written)
	number := object.get(fields, "value", 0)
	is_number(number)
	number == round(number)
	abs(number) <= 1000000000
	object.get(fields, "preemptionpolicy", "") in {"", "Never", "PreemptLowerPriority"}
}

# Unlike a cluster's own budget, this one must state both limits.
is_budget(written) if {
	fields := _fields(written)
	limits := [fields.minavailable, fields.maxunavailable]
	"0" in limits
	every limit in limits {
		is_string(limit)
		regex.match(`^(\+?\d+|([1-9]?\d|100)%)$`, limit)
	}
}

# Go matches a key in any letter case, and skips a null.
_fields(written) := index.unique({[lower(key), found] |
	some key, found in parsed
	found != null
}) if {
	json.is_valid(written)
	parsed := json.unmarshal(written)
	type_name(parsed) in {"object", "null"}
}
