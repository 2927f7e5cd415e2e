# The forms that Rancher and Kubernetes demand of a value, and the check of a table of attributes against them.
package cattleguard.lib.formats

import data.cattleguard.lib.quantity
import data.cattleguard.lib.refusal
import data.cattleguard.lib.text

# problems checks the values that a change brings. A row has an `attribute` and its `format`. With
# `keys` it is about a map's keys, with `values` about its values, and `since` is the first Rancher that checks it.
problems(change, rows) := {problem |
	some row in _rows_brought(change, rows)
	some found in _checked(change.after, row)
	not fits(row.format, found)
	not found in _checked(refusal.prior(change), row)
	refusal.since(change, object.get(row, "since", []))
	problem := {
		"attribute": row.attribute,
		"why": $"{_shown(found)} is not valid {_place(row)}",
		"fix": $"Use {wants(row.format)}.",
		"facts": found,
	}
}

fits(name, found) if {
	format := _formats[name]
	written := $"{found}"
	regex.match(format.pattern, written)
	count(written) <= object.get(format, "longest", count(written))
}

wants(name) := _formats[name].wants

_shown(found) := text.quote($"{substring(found, 0, 77)}...") if {
	is_string(found)
	count(found) > 80
} else := text.quote(found)

_rows_brought(change, rows) := _rows_under(rows, object.keys(change.after)) if {
	refusal.is_new(change)
} else := _rows_at(rows, change.changed)

# These take paths and not the change, so that OPA works them out once for all changes that are alike.
_rows_under(rows, attributes) := [row |
	some row in rows
	split(row.attribute, ".")[0] in attributes
]

_rows_at(rows, changed) := [row |
	some row in rows
	changed[row.attribute]
]

# _checked is what a row is about, in one side of a change.
_checked(values, row) := {key | some [key, _] in _entries(values, row)} if {
	row.keys
} else := _given(_plain_values(values, row)) if {
	row.values
} else := _given(refusal.at(values, row.attribute))

# A map inside a block has a row of its own.
_plain_values(values, row) := {found |
	some [_, found] in _entries(values, row)
	not is_object(found)
}

_entries(values, row) := [[key, found] |
	some fields in refusal.at(values, row.attribute)
	is_object(fields)
	some key, found in fields
]

_given(candidates) := {found |
	some found in candidates
	refusal.is_given(found)
}

_place(row) := $"as a key in {row.attribute}" if {
	row.keys
} else := $"as a value in {row.attribute}" if {
	row.values
} else := $"for {row.attribute}"

_label := `[a-z0-9]([-a-z0-9]*[a-z0-9])?`

_subdomain := concat("", [_label, `(\.`, _label, `)*`])

_word := `[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?`

_formats := {
	"label": {
		"pattern": $`^{_label}$`, "longest": 63,
		"wants": "at most 63 lower-case letters, digits and dashes, with no dash at either end",
	},
	"subdomain": {
		"pattern": $`^{_subdomain}$`, "longest": 253,
		"wants": "lower-case letters, digits, dashes and dots, with a letter or digit at each end",
	},
	"name part": {"pattern": $`^[-a-z0-9]*[a-z0-9](\.{_label})*-*$`, "wants": "lower-case letters, digits and dashes"},
	"cluster name": {
		"pattern": `^[a-z0-9][-a-z0-9]*[a-z0-9]$`, "longest": 63,
		"wants": "2 to 63 lower-case letters, digits and dashes, with no dash at either end",
	},
	"release name": {
		"pattern": $`^{_subdomain}$`, "longest": 53,
		"wants": "at most 53 lower-case letters, digits, dashes and dots, with a letter or digit at each end",
	},
	"label key": {
		"pattern": $`^({_subdomain}/)?{_word}$`,
		"wants": "at most 63 letters, digits, dashes, dots and underscores, after an optional prefix such as example.com/",
	},
	"annotation key": {
		"pattern": $`(?i)^({_subdomain}/)?{_word}$`,
		"wants": "at most 63 letters, digits, dashes, dots and underscores, after an optional prefix such as example.com/",
	},
	"label value": {
		"pattern": $`^{_word}$`,
		"wants": "at most 63 letters, digits, dashes, dots and underscores, with a letter or digit at each end, or else an annotation",
	},
	"data key": {"pattern": `^[-._a-zA-Z0-9]+$`, "longest": 253, "wants": "only letters, digits, dashes, dots and underscores"},
	"quantity": {"pattern": quantity.pattern, "wants": "a Kubernetes quantity, such as 500m, 2 or 16Gi"},
	"count or share": {
		"pattern": `^(0|[1-9]\d*|([1-9]\d?|100)%)$`, "longest": 10,
		"wants": "a whole number, or a percentage from 1% to 100%",
	},
	"bucket": {"pattern": ``, "longest": 63, "wants": "a bucket's name, of at most 63 characters"},
	"not empty": {"pattern": `.`, "wants": "a name that is not empty"},
	"base64": {"pattern": `^[A-Za-z0-9+/\r\n]*=?=?[\r\n]*$`, "wants": "base64, as base64encode() gives it"},
	"principal": {"pattern": `:`, "wants": "a principal's whole id, such as local://u-abcde or github_user://1234"},
	"machine config kind": {"pattern": `^[A-Z][a-z0-9]*Config$`, "wants": "the config's own kind attribute, such as Amazonec2Config"},
	"not negative": {"pattern": `^[^-]`, "wants": "0 or more"},
	"hostname length": {"pattern": `^(0|[1-5]\d|6[0-3])$`, "wants": "a length from 10 to 63"},
	"priority": {"pattern": `^-?(\d{1,9}|1000000000)$`, "wants": "a number between -1000000000 and 1000000000"},
	"preemption": {"pattern": `^(Never|PreemptLowerPriority)$`, "wants": "Never or PreemptLowerPriority"},
	"kubernetes version": {
		"pattern": `^v\d+\.\d+\.\d+([-+][-+.0-9A-Za-z]+)?$`,
		"wants": "a whole version with its v and its suffix, such as v1.33.5+rke2r1",
	},
	"security level": {"pattern": `^(privileged|baseline|restricted)$`, "wants": "privileged, baseline or restricted, in lower case"},
	"security version": {"pattern": `^(latest|v1\.(0|[1-9]\d*))$`, "wants": "latest, or a minor version such as v1.33"},
	"role context": {"pattern": `^(cluster|project)$`, "wants": "cluster or project, in lower case"},
	"reclaim policy": {"pattern": `^(Delete|Retain)$`, "wants": "Delete or Retain, spelt so"},
	"binding mode": {"pattern": `^(Immediate|WaitForFirstConsumer)$`, "wants": "Immediate or WaitForFirstConsumer, spelt so"},
}
