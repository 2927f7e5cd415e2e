# Finds two numbers or durations that are in the wrong order. One of them is often a default.
package cattleguard.rules["flag-stops-component"].orders

import data.cattleguard.rules["flag-stops-component"].values

# `high` must be above `low`, or above so many `times` it. With `or_equal` it may also be just that.
_rows["kube-apiserver"] := [
	{"low": "audit-log-truncate-max-event-size", "high": "audit-log-truncate-max-batch-size", "or_equal": true, "when": ["audit-log-path"]},
	{
		"low": "audit-webhook-truncate-max-event-size", "high": "audit-webhook-truncate-max-batch-size", "or_equal": true,
		"when": ["audit-webhook-config-file"],
	},
	{"low": "coordinated-leadership-renew-deadline", "high": "coordinated-leadership-lease-duration"},
	{"low": "coordinated-leadership-retry-period", "high": "coordinated-leadership-renew-deadline"},
]

_rows["kube-controller-manager"] := _leader_election

_rows["kube-cloud-controller-manager"] := _leader_election

_rows["kube-scheduler"] := _leader_election

_rows["kubelet"] := [{"low": "image-gc-low-threshold", "high": "image-gc-high-threshold"}]

_rows["kube-proxy"] := [
	{"low": "iptables-min-sync-period", "high": "iptables-sync-period", "or_equal": true, "unless": ["proxy-mode=ipvs"]},
	{"low": "iptables-min-sync-period", "high": "iptables-sync-period", "or_equal": true, "until": 30},
	{"low": "ipvs-min-sync-period", "high": "ipvs-sync-period", "or_equal": true, "when": ["proxy-mode=ipvs"]},
]

_rows["etcd"] := [{"low": "heartbeat-interval", "high": "election-timeout", "times": 5, "or_equal": true}]

_leader_election := [
	{"low": "leader-elect-renew-deadline", "high": "leader-elect-lease-duration", "unless": ["leader-elect=false"]},
	{"low": "leader-elect-retry-period", "high": "leader-elect-renew-deadline", "times": 1.2, "unless": ["leader-elect=false"]},
]

clashes(list) := {clash |
	some row in _rows[list.component]
	low := values.last(list, row.low)
	high := values.last(list, row.high)
	_is_too_small(row, values.amount(high) - (object.get(row, "times", 1) * values.amount(low)))
	values.applies(list, row)
	clash := {
		"flags": [row.low, row.high],
		"since": $"{row.high} ({high}) must be {_relation(row)} {row.low} ({low})",
		"fix": $"Raise {row.high}, or lower {row.low}. A flag that the list leaves out has its default.",
	}
}

_is_too_small(_, margin) if margin < 0

_is_too_small(row, 0) if not row.or_equal

_relation(row) := $"{_comparison(row)} {row.times} times" if {
	row.times
} else := _comparison(row)

_comparison(row) := "at least" if {
	row.or_equal
} else := "more than"
