# Reads the machine settings of an RKE2 or K3s cluster from a plan: its global config and its selectors'.
package cattleguard.lib.settings

import data.cattleguard.lib.index
import data.cattleguard.lib.value

# documents lists the global config and then each selector's, for the side "before" or "after".
# A document is an object, or null where it cannot be read.
documents(change, side) := array.concat([global(change, side)], [selector.config | some selector in selectors(change, side)])

global(change, side) := change.settings[side].global

# selectors lists each selector's `config`, with the conditions that pick its `machines`.
selectors(change, side) := [] if {
	side == "after"
	_leaves_selectors_to_provider(change)
} else := change.settings[side].selectors

# A new cluster's selectors are unknown where its configuration has none.
_leaves_selectors_to_provider(change) if {
	change.action != "update"
	change.after.rke_config[0].machine_selector_config == "(unknown)"
	not change.config.rke_config[0].machine_selector_config
}

# malformed is true if a side has a string that is no YAML mapping.
malformed(change, side) if change.settings[side].malformed

distribution(values) := "k3s" if {
	contains(value.text(values, "kubernetes_version"), "k3s")
} else := "rke2"

# effective gives a key's values on the nodes: first where no selector with conditions applies, then
# under each such selector that sets it. A selector replaces a key whole, and the last one wins.
effective(change, side, key) := array.concat([{"machines": [], "value": everywhere}], conditional) if {
	not null in documents(change, side)
	unconditional := [document[key] |
		some document in array.concat([defaults[distribution(change[side])], global(change, side)], _unconditional(change, side))
		document[key] != null
	]
	everywhere := array.reverse(array.concat([null], unconditional))[0]
	conditional := [{"machines": selector.machines, "value": selector.config[key]} |
		some selector in selectors(change, side)
		not selects_all(selector)
	]
}

_unconditional(change, side) := [selector.config |
	some selector in selectors(change, side)
	selects_all(selector)
]

selects_all(selector) if {
	every conditions in selector.machines {
		count(value.fields(conditions, "match_labels")) == 0
		count(value.items(conditions, "match_expressions")) == 0
	}
}

# defaults are what Rancher or the distribution uses for a key that no document has.
defaults := {
	"rke2": object.union(_shared_defaults, {"cni": "calico"}),
	"k3s": object.union(_shared_defaults, {"flannel-backend": "vxlan"}),
}

_shared_defaults := {
	"cluster-cidr": "10.42.0.0/16",
	"service-cidr": "10.43.0.0/16",
	"cluster-dns": "10.43.0.10",
	"cluster-domain": "cluster.local",
	"egress-selector-mode": "agent",
	"service-node-port-range": "30000-32767",
	"tls-san-security": true,
}

# words reads a setting that may be a list, one value, or several with commas between them.
words(setting) := [trim_space(word) |
	some item in as_list(setting)
	some word in split($"{item}", ",")
	word != ""
]

as_list(setting) := setting if {
	is_array(setting)
} else := [] if {
	setting in {null, false, ""}
} else := [setting]

# same is true if every node gets what it had for a key: the line only moved, or spells out a default.
same(change, key) if {
	not is_unknown(change, key)
	_comparable(change, "before", key) == _comparable(change, "after", key)
}

_comparable(change, side, key) := [[variant.machines, _without_webhooks_flag(change, as_list(variant.value))] |
	some variant in variants
] if {
	variants := effective(change, side, key)
}

# The webhook writes this flag again while a template is named.
_without_webhooks_flag(change, items) := [item |
	some item in items
	not endswith($"{item}", "/rancher-psact.yaml")
] if {
	value.text(change.after, "default_pod_security_admission_configuration_template_name") != ""
} else := items

paths := ["rke_config.machine_global_config", "rke_config.machine_selector_config.config"]

# are_edited is true if the global config or a selector differs in any way.
are_edited(change) if {
	some block in _block_of
	change.changed[block]
}

# changed_keys gives each key that differs in some document, with the path at which it does.
changed_keys(change) := {[key, path] |
	some prefix in paths
	change.changed[_block_of[prefix]]
	before := _entries(change, "before", prefix)
	after := _entries(change, "after", prefix)
	some [key, _, _] in ((before | after) - (before & after))
	path := $"{prefix}.{key}"
}

# touched_keys is changed_keys for an update, and gives all the keys of a new cluster.
touched_keys(change) := changed_keys(change) if {
	change.action == "update"
} else := {[key, $"{prefix}.{key}"] |
	some prefix in paths
	some [key, _, _] in _entries(change, "after", prefix)
}

# values_of gives the values that a key has in any document.
values_of(change, side, key) := {document[key] | some document in documents(change, side)}

# changes_distribution is true for a move from RKE2 to K3s, or back.
changes_distribution(change) if {
	regex.match(`k3s|rke2`, value.text(change.before, "kubernetes_version"))
	regex.match(`k3s|rke2`, value.text(change.after, "kubernetes_version"))
	distribution(change.before) != distribution(change.after)
}

_block_of := {
	"rke_config.machine_global_config": "rke_config.machine_global_config",
	"rke_config.machine_selector_config.config": "rke_config.machine_selector_config",
}

_entries(change, side, "rke_config.machine_global_config") := {[key, setting, []] | some key, setting in global(change, side)}

_entries(change, side, "rke_config.machine_selector_config.config") := {[key, setting, [position, selector.machines]] |
	some position, selector in selectors(change, side)
	some key, setting in selector.config
}

# is_unknown is true if a key's new value, or a part of it, is not known until apply.
is_unknown(change, key) if {
	some document in documents(change, "after")
	"(unknown)" in as_list(document[key])
}

# on_servers is the config of a control plane node. Whether a selector matches one cannot always be
# told: the reading "sure" leaves such a selector out, and "possible" takes it in.
on_servers(change, side, reading) := index.unique_last([[key, setting] |
	some document in array.concat([global(change, side)], [selector.config | some selector in server_selectors(change, side, reading)])
	some key, setting in document
])

readings := ["sure", "possible"]

server_selectors(change, side, reading) := [selector |
	some selector in selectors(change, side)
	_fit(selector, change.pools[side]) in {"sure", reading}
]

_fit(selector, members) := "never" if {
	some condition in _conditions(selector)
	_rules_out_servers(condition, members)
} else := "sure" if {
	every condition in _conditions(selector) {
		condition in {[_control_plane, true], ["cattle.io/os", true]}
	}
} else := "possible"

# picks_only_workers is true if a selector can match no machine that runs etcd or the control plane.
picks_only_workers(change, side, selector) if {
	["rke.cattle.io/worker-role", true] in _conditions(selector)
	count(change.pools[side]) > 0
	every pool in change.pools[side] {
		_is_server_or_worker(pool)
	}
}

picks_only_workers(_, _, selector) if ["cattle.io/os", false] in _conditions(selector)

_is_server_or_worker(pool) if not "worker" in pool.roles

_is_server_or_worker(pool) if count(pool.roles) == 1

_control_plane := "rke.cattle.io/control-plane-role"

# A condition is a label, and whether a machine must have it with its usual value.
_conditions(selector) := {[label, wanted in {"true", "linux"}] |
	some conditions in selector.machines
	some label, wanted in value.fields(conditions, "match_labels")
} | {[expression.key, _wants_label(expression)] |
	some conditions in selector.machines
	some expression in value.items(conditions, "match_expressions")
}

default _wants_label(_) := false

_wants_label(expression) if expression.operator == "Exists"

_wants_label(expression) if {
	expression.operator == "In"
	some wanted in expression.values
	wanted in {"true", "linux"}
}

_rules_out_servers(["rke.cattle.io/control-plane-role", false], _)

_rules_out_servers(["cattle.io/os", false], _)

_rules_out_servers(["rke.cattle.io/worker-role", true], members) if {
	count(members) > 0
	every pool in members {
		count({"control plane", "worker"} & pool.roles) < 2
	}
}

# flag lists the values that an API server flag is given, in order. Alone, a flag means true.
flag(config, name) := [setting |
	some written in as_list(config["kube-apiserver-arg"])
	[_, found, given] := regex.find_all_string_submatch_n(`^-*([^=]+)=?(.*)`, $"{written}", 1)[0]
	trim_suffix(found, "+") == name
	setting := value.first([given, "true"])
]

is_on(setting) if lower($"{setting}") == "true"

# port_range reads FIRST-LAST, FIRST+MORE or one port as its first and last port. It is undefined for anything else.
port_range(written) := [first, last] if {
	is_string(written)
	[_, start, sign, rest] := regex.find_all_string_submatch_n(`^0*(\d+)(?:([-+])0*(\d+))?$`, trim_space(written), 1)[0]
	first := to_number(start)
	last := _last_port(first, sign, rest)
	first <= last
	last <= 65535
}

_last_port(first, "", _) := first

_last_port(_, "-", rest) := to_number(rest)

_last_port(first, "+", rest) := first + to_number(rest)
