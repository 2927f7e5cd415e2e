# What becomes of Calico's address pools. Without a list of its own, the chart makes one pool for each range in cluster-cidr.
package cattleguard.rules["chart-values-break"].calico_pools

import data.cattleguard.lib.bundled
import data.cattleguard.lib.chart_values
import data.cattleguard.lib.value

harms(change) := {object.union(_harm(range, old, new), {"severity": "error", "path": _path(change)}) |
	"rke2-calico" in chart_values.edited(change)
	bundled.may_run(change, "after", "rke2-calico")
	after := _pools(change, "after")
	some range, old in _pools(change, "before")
	new := object.get(after, range, "gone")
	old != new
}

_key := "installation.calicoNetwork.ipPools"

# _pools maps each pool's range to its encapsulation. It is undefined if one of those cannot be read.
_pools(change, side) := pools if {
	pools := _given_pools(change, side, chart_values.of(change, side, "rke2-calico"))
	every range, encapsulation in pools {
		not value.opaque(range)
		not value.opaque(encapsulation)
	}
}

_given_pools(change, side, values) := {range: _encapsulation(listed, range) | some range in ranges} if {
	listed := value.items(values, split(_key, "."))
	count(listed) > 0
	ranges := {value.text(pool, "cidr") | some pool in listed}
} else := {range: value.first([chart_values.at(values, "installation.backend"), "VXLAN"]) | some range in ranges} if {
	ranges := bundled.setting(change, side, "cluster-cidr")
}

_encapsulation(listed, range) := value.first(array.concat(
	[pool.encapsulation | some pool in listed; pool.cidr == range],
	[_default_encapsulation(range)],
))

_default_encapsulation(range) := "None" if {
	contains(range, ":")
} else := "IPIP"

_harm(range, _, "gone") := {
	"summary": $"Calico loses the pod range {range}",
	"edit": $"rke2-calico no longer has a pool for {range}",
	"so": "Running pods keep addresses that Calico no longer routes or masquerades",
	"fix": "Keep the pool in ipPools beside the new one, until no pod has an address from it.",
	"facts": ["pool", range],
}

_harm(range, old, new) := {
	"summary": "its pod network changes its encapsulation",
	"edit": $"the encapsulation of Calico's pool {range} goes from {old} to {new}",
	"so": "Pods on different nodes lose touch unless the network between the nodes carries the new kind of traffic",
	"fix": $"Keep the encapsulation at {old}. To change it, prepare the network, plan an outage, and waive this finding.",
	"facts": ["encapsulation", range, old, new],
} if {
	new != "gone"
}

_path(change) := chart_values.path(change, "rke2-calico", _key) if {
	count({chart_values.at(chart_values.of(change, side, "rke2-calico"), _key) | some side in ["before", "after"]}) > 1
} else := chart_values.path(change, "rke2-calico", "installation.backend")
