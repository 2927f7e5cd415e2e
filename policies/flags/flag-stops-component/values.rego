# Reads a list's values for the checks of bounds. A function is undefined for what cannot be known, so that no check fires on a guess.
package cattleguard.rules["flag-stops-component"].values

import data.cattleguard.lib.flags
import data.cattleguard.lib.value

# last is the value that counts: the written one, or else the default.
last(list, name) := found if {
	_is_known(list, name)
	found := flags.last(list, name)
	not value.has_opaque_part(found)
}

# written is the value that counts, if the user wrote it.
written(list, name) := last(list, name) if list.given[name]

# items are the comma-separated items that the user wrote for a flag whose repeats add up.
items(list, name) := [item |
	list.given[name]
	some item in flags.items(list, name)
	not value.has_opaque_part(item)
]

# pairs are the items of a flag such as cpu=1,memory=1Gi, by key. The last one of a key counts.
pairs(list, name, separator) := object.union_n([{key: setting} |
	some item in items(list, name)
	at := indexof(item, separator)
	at >= 0
	key := trim_space(substring(item, 0, at))
	setting := trim_space(substring(item, at + 1, -1))
])

# is_whole is true if no part of the flag's value can be out of sight.
is_whole(list, name) if {
	list.complete
	_is_known(list, name)
	not value.has_opaque_part(concat(",", object.get(list.effective, name, [])))
}

_is_known(list, name) if list.given[name]

_is_known(list, _) if {
	list.complete

	# A config file on the machine can set whatever the list does not.
	not list.given.config
	not list.given["config-dir"]
}

# holds tests a condition as the tables write it:
#
#   audit-log-path                   the flag is set, and is neither empty nor false
#   proxy-mode=ipvs                  it has this value
#   authorization-mode has Webhook   one of its items is this
holds(list, condition) if {
	[name, item] := split(condition, " has ")
	item in {_plain_item(found) | some found in flags.items(list, name)}
}

holds(list, condition) if {
	not contains(condition, " has ")
	[name, wanted] := split(condition, "=")
	_plain(last(list, name)) == _plain(wanted)
}

holds(list, condition) if {
	condition == flag_of(condition)
	found := flags.last(list, condition)
	not found == "[]"
	not _plain(found) in {"", "false"}
}

# Here 0 is a CPU's number.
holds(list, "reserved-cpus") if flags.last(list, "reserved-cpus") == "0"

# fails is true if a condition is known not to hold.
fails(list, condition) if {
	is_whole(list, flag_of(condition))
	not holds(list, condition)
}

# gate_is_off is for a feature gate that is off by default up to the minor version `off_until`, and on after it.
gate_is_off(list, gate, _) if {
	holds(list, $"feature-gates has {gate}=false")
	fails(list, $"feature-gates has {gate}=true")
}

gate_is_off(list, gate, off_until) if {
	minor(list) <= off_until
	fails(list, $"feature-gates has {gate}=true")
	fails(list, "feature-gates has AllAlpha=true")
}

flag_of(condition) := regex.split(`[ =]`, condition)[0]

_plain(found) := "true" if {
	found in {"1", "t", "T", "True", "TRUE"}
} else := "false" if {
	found in {"0", "f", "F", "False", "FALSE"}
} else := found

_plain_item(item) := $"{trim_space(key)}={_plain(trim_space(setting))}" if {
	[key, setting] := split(trim_prefix(item, "kube:"), "=")
} else := item

# minor is Kubernetes' minor version, or for etcd its own.
minor(list) := list.table_minor if list.minor != ""

# applies tests what any row can have: `from` and `until`, which are minor versions and count in,
# `when`, whose conditions must all hold, and `unless`, whose conditions must all fail.
applies(list, row) if {
	_is_in_versions(list, row)
	every condition in object.get(row, "when", []) {
		holds(list, condition)
	}
	every condition in object.get(row, "unless", []) {
		fails(list, condition)
	}
}

_is_in_versions(_, row) if object.keys(row) & {"from", "until"} == set()

_is_in_versions(list, row) if {
	minor(list) >= object.get(row, "from", 0)
	minor(list) <= object.get(row, "until", 999)
}

# seconds reads a duration such as 1m30s.
seconds("0") := 0

seconds(found) := _sign(found) * (sum(lengths) / 1e9) if {
	regex.match(`^-?((0|[1-9]\d*)(\.\d+)?(ns|us|ms|s|m|h))+$`, found)
	parts := regex.find_all_string_submatch_n(`([\d.]+)([a-z]+)`, found, -1)
	lengths := [length | some [_, digits, unit] in parts; length := to_number(digits) * _nanoseconds[unit]]
}

_nanoseconds := {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9, "m": 60e9, "h": 3600e9}

_sign(found) := -1 if {
	startswith(found, "-")
} else := 1

amount(found) := value.number(found)

amount(found) := seconds(found)

# quantity is a pattern for an amount such as 500Mi that is not negative.
quantity := `\+?\d*\.?\d*([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?`

boolean := `[01tTfF]|true|True|TRUE|false|False|FALSE`

is_zero(found) if regex.match(`^[0.]*([a-zA-Z%].*)?$`, found)

matches(pattern, found) if regex.match($"^(?:{pattern})$", found)
