# Finds what the kubelet refuses in its maps, such as eviction-hard and node-labels, and in its policies for CPUs.
package cattleguard.rules["flag-stops-component"].kubelet

import data.cattleguard.lib.value
import data.cattleguard.rules["flag-stops-component"].values

# Each item of these flags is a key, the `separator` and a value. The key is one of `keys`, and the value matches `value`.
_maps := {
	"eviction-hard": _thresholds,
	"eviction-soft": _thresholds,
	"eviction-soft-grace-period": {
		"separator": "=", "keys": _signals, "value": `0|\+?([\d.]+(ns|us|µs|ms|s|m|h))+`,
		"is": "a duration", "like": "memory.available=1m30s",
	},
	"eviction-minimum-reclaim": {
		"separator": "=", "keys": _signals, "value": $`{values.quantity}|[0.]*[1-9][\d.]*%`,
		"is": "a quantity, or a percentage above 0", "like": "nodefs.available=500Mi",
	},
	"kube-reserved": _reservations,
	"system-reserved": _reservations,
}

_signals := [
	"memory.available", "nodefs.available", "nodefs.inodesFree", "imagefs.available", "imagefs.inodesFree",
	"containerfs.available", "containerfs.inodesFree", "allocatableMemory.available", "pid.available",
]

_thresholds := {
	"separator": "<", "keys": _signals,
	"value": `\+?[0.]*[1-9][\d.]*([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?|0*(100(\.0*)?|\d?\d(\.\d*)?|\.\d+)%`,
	"is": "a quantity above 0, or a percentage", "like": "memory.available<500Mi,nodefs.available<10%",
}

_reservations := {
	"separator": "=", "keys": ["cpu", "memory", "ephemeral-storage", "pid"], "value": values.quantity,
	"is": "a quantity", "like": "cpu=500m,memory=1Gi",
}

_label_name := `[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?`

_label_key := $`([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?{_label_name}`

# Under kubernetes.io and k8s.io, a kubelet may give its own node only these labels.
_own_labels := [
	`([^/]*\.)?(kubelet|node)\.kubernetes\.io/.*`,
	`kubernetes\.io/(hostname|os|arch)`,
	`beta\.kubernetes\.io/(instance-type|os|arch)`,
	`(topology|failure-domain\.beta)\.kubernetes\.io/(zone|region)`,
]

# The options of each policy. One is there `from` a minor version, and needs the gate for alpha options up to `alpha_until`.
_options := {
	"cpu-manager-policy-options": {
		"full-pcpus-only": {},
		"align-by-socket": {"alpha_until": 999},
		"distribute-cpus-across-numa": {"alpha_until": 32},
		"distribute-cpus-across-cores": {"from": 31, "alpha_until": 999},
		"strict-cpu-reservation": {"from": 32, "alpha_until": 32},
		"prefer-align-cpus-by-uncorecache": {"from": 32, "alpha_until": 33},
	},
	"topology-manager-policy-options": {"prefer-closest-numa-nodes": {}, "max-allowable-numa-nodes": {"from": 31}},
}

faults(list) := union({
	_bad_maps(list), _bad_labels(list), _bad_options(list),
	_backward_cpus(list), _bad_enforcement(list), _like_addresses(list),
}) if {
	list.component == "kubelet"
} else := set()

clashes(list) := union({
	_no_grace(list), _no_reserved_cpu(list), _idle_options(list),
	_ungated_period(list), _no_cgroups(list), _unequal_memory(list),
}) if {
	list.component == "kubelet"
} else := set()

_bad_maps(list) := {object.union(_map_problem(name, form, item), {"flag": name}) |
	some name, form in _maps
	some item in values.items(list, name)
}

_map_problem(name, form, item) := {"why": $`has no key "{key}"`, "fix": $"The keys of {name} are: {concat(", ", form.keys)}."} if {
	key := _key(form, item)
	not key in form.keys
} else := {"why": $"must give {_key(form, item)} {form.is}", "fix": $"Write it in the form {name}={form.like}."} if {
	not _has_amount(form, trim_space(substring(item, indexof(item, form.separator) + 1, -1)))
}

_key(form, item) := trim_space(split(item, form.separator)[0])

_has_amount(form, found) if {
	found != ""
	values.matches(form.value, found)
}

_bad_labels(list) := {object.union(_label_problem(item), {"flag": "node-labels"}) | some item in values.items(list, "node-labels")}

_label_problem(item) := {"why": "must be valid labels", "fix": _label_form} if {
	not values.matches($`{_label_key}\s*=\s*({_label_name})?`, item)
} else := {"why": $"may not set {key}", "fix": "Take the label out, or give it a prefix of your own."} if {
	key := trim_space(split(item, "=")[0])
	regex.match(`^([^/]*\.)?(kubernetes|k8s)\.io/`, key)
	not values.matches(concat("|", _own_labels), key)
}

_label_form := "Write each label as KEY=VALUE. A value has up to 63 letters, digits, dots, dashes and underscores."

_bad_options(list) := {object.union(_option_problem(list, name, key, setting), {"flag": name}) |
	some name, policy in {"cpu-manager-policy-options": "cpu-manager-policy", "topology-manager-policy-options": "topology-manager-policy"}
	values.written(list, policy) != "none"
	values.applies(list, {"until": 36})
	some key, setting in values.pairs(list, name, "=")
}

_option_problem(list, name, key, setting) := {"why": $`has no option "{key}"`, "fix": $"The options are: {concat(", ", known)}."} if {
	known := {option | some option, row in _options[name]; values.applies(list, row)}
	not key in known
} else := {"why": $"needs a feature gate for {key}", "fix": "Put CPUManagerPolicyAlphaOptions=true in the kubelet's feature-gates."} if {
	values.minor(list) <= _options[name][key].alpha_until
	values.gate_is_off(list, "CPUManagerPolicyAlphaOptions", 999)
} else := {"why": $"must set {key} to 8 or more", "fix": "Raise it, or take it out."} if {
	key == "max-allowable-numa-nodes"
	not values.matches(`[89]|[1-9]\d+`, setting)
} else := {"why": $"must set {key} to true or false", "fix": $"Write {key}=true."} if {
	key != "max-allowable-numa-nodes"
	not values.matches(values.boolean, setting)
}

_backward_cpus(list) := {{"flag": "reserved-cpus", "why": "has a range that runs backwards", "fix": "Put the lower number first."} |
	some item in split(values.written(list, "reserved-cpus"), ",")
	[first, last] := split(item, "-")
	value.number(first) > value.number(last)
}

_bad_enforcement(list) := {{"flag": "enforce-node-allocatable", "why": $"has {item} once too often", "fix": _enforcement_form} |
	items := values.items(list, "enforce-node-allocatable")
	some at, item in items
	_is_one_too_many(list, item, array.concat(array.slice(items, 0, at), array.slice(items, at + 1, count(items))))
}

_enforcement_form := "Name each enforcement once, or none alone."

_is_one_too_many(_, "none", others) if count(others) > 0

_is_one_too_many(list, item, others) if {
	item in others
	values.minor(list) >= 31
}

# The kubelet passes over what is no address.
_like_addresses(list) := {{"flag": "node-ip", "why": "takes one address of each IP family", "fix": "Keep one address of each kind."} |
	addresses := [address | some address in split(values.written(list, "node-ip"), ","); regex.match(`^[\d.]{7,}$|:.*:`, address)]
	count(addresses) > count({contains(address, ":") | some address in addresses})
}

_unequal_memory(list) := {clash |
	values.holds(list, "memory-manager-policy=Static")
	by_node := regex.find_all_string_submatch_n(`\bmemory=([^,;]+)`, concat(";", list.given["reserved-memory"]), -1)
	amounts := [match[1] | some match in by_node]
	held_back := [
		_memory_in(list, "kube-reserved", "=", "memory"),
		_memory_in(list, "system-reserved", "=", "memory"),
		_memory_in(list, "eviction-hard", "<", "memory.available"),
	]
	_bytes(amounts) != _bytes(held_back)
	clash := {
		"flags": ["reserved-memory", "kube-reserved", "system-reserved", "eviction-hard"],
		"since": "reserved-memory must add up to the memory in kube-reserved, system-reserved and eviction-hard",
		"fix": $"Make reserved-memory add up to {concat(" + ", held_back)}.",
	}
}

_memory_in(list, name, separator, key) := object.get(values.pairs(list, name, separator), key, "0") if values.is_whole(list, name)

# A percentage depends on the machine, so the sum is undefined then.
_bytes(amounts) := sum([units.parse(amount) | some amount in amounts]) if {
	every amount in amounts {
		values.matches(`(0|[1-9]\d*)(\.\d+)?([KMGT]i|[kMGT])?`, amount)
	}
}

_no_grace(list) := {clash |
	values.is_whole(list, "eviction-soft-grace-period")
	some signal, threshold in values.pairs(list, "eviction-soft", "<")

	# These two switch the threshold off.
	not threshold in {"0%", "100%"}
	not values.pairs(list, "eviction-soft-grace-period", "=")[signal]
	clash := {
		"flags": ["eviction-soft", "eviction-soft-grace-period"],
		"since": $"{signal} has no grace period",
		"fix": $"Give each signal of eviction-soft a time, as in eviction-soft-grace-period={signal}=1m30s.",
	}
}

_no_reserved_cpu(list) := {clash |
	values.holds(list, "cpu-manager-policy=static")
	values.fails(list, "reserved-cpus")
	every name in ["kube-reserved", "system-reserved"] {
		values.is_whole(list, name)
		values.is_zero(object.get(values.pairs(list, name, "="), "cpu", "0"))
	}
	clash := {
		"flags": ["cpu-manager-policy", "kube-reserved", "system-reserved"],
		"since": "the static policy needs some CPU to be reserved",
		"fix": "Add reserved-cpus, or reserve CPU with kube-reserved or system-reserved, as in kube-reserved=cpu=500m.",
	}
}

_idle_options(list) := {clash |
	values.holds(list, "cpu-manager-policy-options")
	values.fails(list, "cpu-manager-policy=static")
	clash := {
		"flags": ["cpu-manager-policy-options", "cpu-manager-policy"],
		"since": "only the static CPU policy takes options",
		"fix": "Add cpu-manager-policy=static, or take out the options.",
	}
}

_ungated_period(list) := {clash |
	values.seconds(values.written(list, "cpu-cfs-quota-period")) != values.seconds("100ms")
	values.gate_is_off(list, "CustomCPUCFSQuotaPeriod", 35)
	clash := {
		"flags": ["cpu-cfs-quota-period"],
		"since": "a period other than 100ms needs the feature gate CustomCPUCFSQuotaPeriod",
		"fix": "Put CustomCPUCFSQuotaPeriod=true in the kubelet's feature-gates, or take out cpu-cfs-quota-period.",
	}
}

_no_cgroups(list) := {clash |
	values.holds(list, "cgroups-per-qos=false")
	values.is_whole(list, "enforce-node-allocatable")
	not _enforces_nothing(list)
	clash := {
		"flags": ["cgroups-per-qos"],
		"since": "enforce-node-allocatable, which is pods by default, needs those cgroups",
		"fix": "Take out cgroups-per-qos, or add enforce-node-allocatable with an empty value.",
	}
}

_enforces_nothing(list) if values.written(list, "enforce-node-allocatable") == ""

_enforces_nothing(list) if {
	values.written(list, "enforce-node-allocatable") == "none"
	values.minor(list) >= 31
}
