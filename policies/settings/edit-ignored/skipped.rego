# The items of a machine setting that reach the nodes, and that the distribution passes over.
package cattleguard.rules["edit-ignored"].skipped

import data.cattleguard.lib.key_edits
import data.cattleguard.lib.nearest
import data.cattleguard.lib.options
import data.cattleguard.lib.quantity
import data.cattleguard.lib.static_pods

# items maps each such item that an edit adds to what to do about it.
items(edit) := {item: _fix(edit, item) | some item in _added(edit)}

_added(edit) := key_edits.added(edit) if {
	edit.key == "disable"
} else := {entry | some entry in static_pods.entries(edit.new)} - {entry | some entry in static_pods.entries(edit.old)} if {
	startswith(edit.key, "control-plane-")
} else := key_edits.items(edit.new) - key_edits.items(edit.old) if {
	endswith(edit.key, "-extra-mount")
} else := set()

# Any other name may be that of a manifest of the cluster's own.
_fix(edit, item) := $"Correct {item}: the nearest bundled chart is {real}." if {
	edit.key == "disable"
	not item in options.charts[edit.distribution]
	real := nearest.name(item, options.charts[edit.distribution])
}

_fix(edit, item) := _resource_fix(static_pods.pair(item)) if edit.key in {static_pods.requests_key, static_pods.limits_key}

_fix(edit, item) := _name_fix(name, static_pods.probe_names) if {
	edit.key == static_pods.probes_key
	[name, _] := static_pods.pair(item)
	not name in static_pods.probe_names
}

_fix(edit, item) := "Write a mount as SOURCE:TARGET, with :ro or :rw after it if you like." if {
	endswith(edit.key, "-extra-mount")
	not static_pods.mount(item)
}

_resource_fix([name, given]) := _name_fix(name, object.keys(static_pods.default_requests)) if {
	not static_pods.default_requests[name]
} else := "Write an amount as Kubernetes does, such as 500m or 2Gi." if {
	not quantity.amount(given)
}

_name_fix(name, names) := $"Correct \"{name}\": the nearest real name is {real}." if {
	real := nearest.name(name, names)
} else := $"Use a name such as {min(names)}."
