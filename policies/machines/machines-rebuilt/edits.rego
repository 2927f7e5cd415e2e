# Words the edits to a machine config, from old to new.
package cattleguard.rules["machines-rebuilt"].edits

import data.cattleguard.lib.drivers
import data.cattleguard.lib.rebuilds
import data.cattleguard.lib.text
import data.cattleguard.lib.value

fields(change) := {_field(path) | some path in rebuilds.real_edits(change)}

# describe reads "ami from a to b". Of more than two fields it gives only the names.
describe(change) := text.join({$"{_field(path)} {_from_old_to_new(change, path)}" | some path in paths}) if {
	paths := rebuilds.real_edits(change)
	count(paths) <= 2
} else := text.join(fields(change))

_field(path) := split(path, ".")[1]

# A digest prints as "(sensitive)". It has to stand where the values would, or a marked value costs the finding its message.
_from_old_to_new(change, path) := min(digests) if {
	digests := {found |
		some values in [change.before, change.after]
		walk(drivers.setting(values, path), [_, found])
		value.opaque(found)
		found != "(unknown)"
	}
	count(digests) > 0
} else := $"from {old} to {new}" if {
	old := _shown(drivers.setting(change.before, path))
	new := _shown(drivers.setting(change.after, path))
} else := "to another value"

_shown(setting) := "unset" if {
	setting in {null, "", []}
} else := "a value that is not known yet" if {
	setting == "(unknown)"
} else := $"{setting}" if {
	regex.match(`^[^\n{]{1,80}$`, $"{setting}")
}
