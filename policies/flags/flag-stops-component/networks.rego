# Finds the address ranges that a component refuses, and the node ranges that do not fit the cluster's.
package cattleguard.rules["flag-stops-component"].networks

import data.cattleguard.lib.value
import data.cattleguard.rules["flag-stops-component"].values

# Each flag takes CIDRs. With `one_of_each` it takes one, or one of IPv4 and one of IPv6.
# `also` is a word that may stand alone in their place.
_rows := {
	"kube-apiserver": [{"flag": "service-cluster-ip-range", "one_of_each": true}],
	"kube-controller-manager": [{"flag": "cluster-cidr", "one_of_each": true, "when": _allocating, "unless": _without_allocator}],
	"kube-proxy": [
		{"flag": "cluster-cidr", "one_of_each": true, "unless": _other_detection},
		{"flag": "ipvs-exclude-cidrs", "when": ["proxy-mode=ipvs"]},
		{"flag": "nodeport-addresses", "until": 30},
		{"flag": "nodeport-addresses", "from": 31, "also": "primary"},
	],
}

_allocating := ["allocate-node-cidrs"]

_without_allocator := ["controllers has -nodeipam", "controllers has -node-ipam-controller"]

_other_detection := ["detect-local-mode=NodeCIDR", "detect-local-mode=BridgeInterface", "detect-local-mode=InterfaceNamePrefix"]

faults(list) := {object.union(problem, {"flag": row.flag}) |
	some row in _rows[list.component]
	ranges := _written(list, row)
	ranges != [object.get(row, "also", "")]
	problem := _problem(list, row, ranges)
	values.applies(list, row)
}

_written(list, row) := split(values.written(list, row.flag), ",") if {
	row.one_of_each
} else := values.items(list, row.flag)

_problem(list, row, ranges) := {"why": "must be ranges in CIDR form", "fix": "Write each range with its mask, as in 10.42.0.0/16."} if {
	some range in ranges
	not _is_cidr(range)
} else := {"why": "takes one range, or one of IPv4 and one of IPv6", "fix": "Keep one range of each kind."} if {
	row.one_of_each
	count(ranges) > count({_family(range) | some range in ranges})
} else := {"why": "must hold at least 8 addresses", "fix": "Use a wider range, such as 10.43.0.0/16."} if {
	row.flag == "service-cluster-ip-range"
	_host_bits(ranges[0]) < 3
} else := {"why": "is too wide", "fix": "Use a mask of /12 or more for IPv4, and of /108 or more for IPv6."} if {
	row.flag == "service-cluster-ip-range"
	some range in ranges
	_host_bits(range) > 20
	values.gate_is_off(list, "DisableAllocatorDualWrite", 33)
}

# Kubernetes still reads a number with leading zeros.
_is_cidr(range) if net.cidr_is_valid(regex.replace(trim_space(range), `\b0+(\d)`, "$1"))

_family(range) := "ipv6" if {
	contains(range, ":")
} else := "ipv4"

_bits := {"ipv4": 32, "ipv6": 128}

_mask(range) := value.number(split(range, "/")[1])

_host_bits(range) := _bits[_family(range)] - _mask(range)

clashes(list) := union({_misplaced_masks(list, ranges), _unfitting_masks(list, ranges), _like_service_ranges(list)}) if {
	list.component == "kube-controller-manager"
	values.applies(list, {"when": _allocating, "unless": _without_allocator})
	ranges := split(values.last(list, "cluster-cidr"), ",")
} else := set()

# The controller manager passes over a service range that it cannot read, but not over two of one kind.
_like_service_ranges(list) := {clash |
	ranges := split(values.written(list, "service-cluster-ip-range"), ",")
	readable := [range | some range in ranges; _is_cidr(range)]
	count(readable) > count({_family(range) | some range in readable})
	clash := {"flags": ["service-cluster-ip-range"], "since": "it has two ranges of one IP family", "fix": "Keep one range of each kind."}
}

_any_mask := "node-cidr-mask-size"

_mask_flags(list) := {name | some name in [_any_mask, $"{_any_mask}-ipv4", $"{_any_mask}-ipv6"]; values.holds(list, name)}

_misplaced_masks(list, ranges) := {clash |
	own := {$"{_any_mask}-{_family(range)}" | some range in ranges}
	some name in (_mask_flags(list) - own)
	true in {name != _any_mask, count(own) > 1, count(_mask_flags(list)) > 1}
	clash := {
		"flags": [name, "cluster-cidr"],
		"since": $"{name} does not go with the cluster's ranges and the other masks",
		"fix": $"Use only {concat(" and ", own)}.",
	}
}

# A node's range must lie within the cluster's, and the cluster's may hold 2^16 of them at most.
_unfitting_masks(list, ranges) := {clash |
	_misplaced_masks(list, ranges) == set()
	some range in ranges
	names := [$"{_any_mask}-{_family(range)}", _any_mask]
	size := _node_mask(list, names, _family(range))
	_does_not_fit(range, size)
	clash := {
		"flags": array.concat(names, ["cluster-cidr"]),
		"since": $"the cluster's range {range} cannot be cut into node ranges of /{size}",
		"fix": $"Use a node mask from {_mask(range)} to {min([_mask(range) + 16, _bits[_family(range)] - 2])}, or another cluster range.",
	}
}

_node_mask(list, names, family) := {"ipv4": 24, "ipv6": 64}[family] if {
	every name in names {
		values.fails(list, name)
	}
} else := [value.number(values.last(list, name)) | some name in names; values.holds(list, name)][0]

_does_not_fit(range, size) if size < _mask(range)

_does_not_fit(range, size) if {
	_family(range) == "ipv6"
	size > _mask(range) + 16
}
