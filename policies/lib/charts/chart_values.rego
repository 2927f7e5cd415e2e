# Reads the values that a cluster gives its charts. A string that may be a secret is a digest.
package cattleguard.lib.chart_values

import data.cattleguard.lib.value

attribute := "rke_config.chart_values"

# written is all of chart_values on one side, by chart. It is undefined where that cannot be read.
written(change, "before") := {} if change.action != "update"

written(change, side) := _outline(change, side, "chart_values", {}) if _exists(change, side)

# of gives one chart's values, which a HelmChartConfig in additional_manifest may hold as well.
of(change, side, chart) := object.union(_from_manifest(change, side, chart), given) if {
	given := value.fields(written(change, side), chart)
}

_from_manifest(change, side, chart) := config if {
	config := object.get(_manifest(change, side).configs, chart, {})
	is_object(config)
} else := {} if {
	count(value.fields(written(change, side), chart)) > 0
}

# edited are the charts whose values differ between the sides.
edited(change) := {chart |
	some chart in (_named(change, "before") | _named(change, "after"))
	of(change, "before", chart) != of(change, "after", chart)
}

_named(change, side) := object.keys(written(change, side)) | _in_manifest(change, side)

default _in_manifest(_, _) := set()

_in_manifest(change, side) := object.keys(_manifest(change, side).configs)

# may_be_own is true if additional_manifest has a HelmChart of that name, or cannot be read.
may_be_own(change, chart) if _manifest(change, "after").charts[chart]

may_be_own(change, _) if not _manifest(change, "after")

_manifest(change, "before") := _no_charts if change.action != "update"

_manifest(change, side) := _outline(change, side, "additional_manifest", _no_charts) if _exists(change, side)

_no_charts := {"charts": {}, "configs": {}}

_exists(_, "after")

_exists(change, "before") if change.action == "update"

_outline(change, side, name, empty) := outline if {
	outline := change.outlines[side][$"rke_config.{name}"][0]
} else := empty if {
	change[side].rke_config != "(unknown)"
	value.text(change[side], ["rke_config", 0, name]) == ""
	not _may_be_blanked(change, side, name)
}

# In an update the provider plans a string as empty while it waits for another resource.
_may_be_blanked(change, "after", name) if {
	change.action == "update"
	change.sources[$"rke_config.{name}"]
	change.changed[$"rke_config.{name}"]
}

# at is the value at a dotted key, with a number or a boolean as text. It is "" if there is none.
at(values, key) := _as_text(object.get(values, split(key, "."), null))

_as_text(found) := "" if {
	found == null
} else := found if {
	type_name(found) in {"array", "object"}
} else := $"{found}"

# path is the attribute that holds a chart's key.
path(change, chart, key) := $"{attribute}.{chart}.{key}" if {
	some side in ["before", "after"]
	at(value.fields(written(change, side), chart), key) != ""
} else := "rke_config.additional_manifest"
