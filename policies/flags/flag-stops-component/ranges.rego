# Finds the numbers and durations that are out of range.
package cattleguard.rules["flag-stops-component"].ranges

import data.cattleguard.lib.value
import data.cattleguard.rules["flag-stops-component"].values

# A row has its `flags`, and of `min`, `max` and `above`. A bound in quotes is a duration. `also` is one more value that is allowed.
_rows["kube-apiserver"] := [
	{"min": 0, "flags": ["max-requests-inflight", "max-mutating-requests-inflight", "min-request-timeout"]},
	{"min": "0s", "flags": [
		"livez-grace-period", "request-timeout", "shutdown-delay-duration", "shutdown-watch-termination-grace-period",
		"storage-initialization-timeout",
	]},
	{"min": 1, "flags": ["apiserver-count"]},
	{"min": 0, "max": 0.02, "flags": ["goaway-chance"]},
	{"min": 1, "max": 65535, "flags": ["secure-port"]},
	{"min": 0, "max": 65535, "flags": ["kubernetes-service-node-port"]},
	{"min": "1h", "max": "1193046h", "also": "0s", "flags": ["service-account-max-token-expiration"]},
	{"min": 0, "when": ["audit-log-path"], "flags": ["audit-log-maxage", "audit-log-maxbackup", "audit-log-maxsize"]},
	{"min": 1, "when": ["audit-log-path"], "flags": ["audit-log-truncate-max-event-size"]},
	{"min": 1, "when": ["audit-log-path", "audit-log-mode=batch"], "flags": ["audit-log-batch-buffer-size", "audit-log-batch-max-size"]},
	{
		"above": 0, "when": ["audit-log-path", "audit-log-mode=batch", "audit-log-batch-throttle-enable"],
		"flags": ["audit-log-batch-throttle-qps", "audit-log-batch-throttle-burst"],
	},
	{"min": 1, "when": ["audit-webhook-config-file"], "flags": ["audit-webhook-truncate-max-event-size"]},
	{
		"min": 1, "when": ["audit-webhook-config-file", "audit-webhook-mode=batch"],
		"flags": ["audit-webhook-batch-buffer-size", "audit-webhook-batch-max-size"],
	},
	{
		"above": 0, "when": ["audit-webhook-config-file", "audit-webhook-mode=batch", "audit-webhook-batch-throttle-enable"],
		"flags": ["audit-webhook-batch-throttle-qps", "audit-webhook-batch-throttle-burst"],
	},
	_log_flush,
]

_rows["kube-controller-manager"] := [
	{"min": 1, "flags": [
		"concurrent-cron-job-syncs", "concurrent-ephemeralvolume-syncs", "concurrent-horizontal-pod-autoscaler-syncs",
		"concurrent-job-syncs", "concurrent-statefulset-syncs", "concurrent-validating-admission-policy-status-syncs",
	]},
	{"min": 1, "from": 32, "flags": ["concurrent-daemonset-syncs"]},
	{"min": 1, "max": 50, "flags": ["concurrent-service-endpoint-syncs", "mirroring-concurrent-service-endpoint-syncs"]},
	{"min": 1, "max": 1000, "flags": ["max-endpoints-per-slice", "mirroring-max-endpoints-per-subset"]},
	{"min": "1s", "flags": ["attach-detach-reconcile-sync-period"]},
	{"above": "0s", "flags": ["horizontal-pod-autoscaler-sync-period", "legacy-service-account-token-clean-up-period"]},
	_burst, _leader_timings, _optional_port, _log_flush,
]

_rows["kube-cloud-controller-manager"] := [_leader_timings, _optional_port, _log_flush]

_rows["kube-scheduler"] := [object.union(_burst, {"min": 0}), _leader_timings, _optional_port, _log_flush]

_rows["kubelet"] := [
	{"min": 0, "flags": [
		"event-burst", "event-qps", "kube-api-burst", "kube-api-qps", "max-open-files", "max-pods", "pods-per-core",
		"registry-burst", "registry-qps",
	]},
	{"min": -1, "flags": ["node-status-max-images"]},
	{"min": 2, "flags": ["container-log-max-files"]},
	{"min": 0, "max": 100, "flags": ["image-gc-high-threshold", "image-gc-low-threshold"]},
	{"min": 0, "max": 31, "flags": ["iptables-drop-bit", "iptables-masquerade-bit"]},
	{"min": 0, "max": 65535, "flags": ["healthz-port", "read-only-port"]},
	{"min": 1, "max": 65535, "flags": ["port"]},
	{"min": "1ms", "max": "1s", "flags": ["cpu-cfs-quota-period"]},
	{"min": "0s", "flags": ["minimum-container-ttl-duration"]},
	{"min": "0s", "from": 36, "flags": ["minimum-image-ttl-duration"]},
	{"above": "0s", "flags": ["runtime-request-timeout", "sync-frequency"]},
	_burst, _oom_score, _log_flush,
]

_rows["kube-proxy"] := [
	{"min": 0, "flags": ["conntrack-max-per-core", "conntrack-min"]},
	{
		"min": "0s",
		"flags": [
			"conntrack-tcp-timeout-close-wait", "conntrack-tcp-timeout-established",
			"conntrack-udp-timeout", "conntrack-udp-timeout-stream",
		],
	},
	{"min": 0, "max": 31, "flags": ["iptables-masquerade-bit"]},
	{"above": "0s", "flags": ["config-sync-period"]},
	{"above": "0s", "unless": ["proxy-mode=ipvs"], "flags": ["iptables-sync-period"]},
	{"min": "0s", "unless": ["proxy-mode=ipvs"], "flags": ["iptables-min-sync-period"]},
	{"above": "0s", "when": ["proxy-mode=ipvs"], "flags": ["ipvs-sync-period"]},
	{
		"min": "0s", "when": ["proxy-mode=ipvs"],
		"flags": ["ipvs-min-sync-period", "ipvs-tcp-timeout", "ipvs-tcpfin-timeout", "ipvs-udp-timeout"],
	},
	_burst, _oom_score, _log_flush,
]

_rows["etcd"] := [
	{"min": 1, "flags": ["heartbeat-interval"]},
	{"min": 1, "max": 50000, "flags": ["election-timeout"]},
	{"min": 1, "flags": ["compact-hash-check-time", "experimental-compact-hash-check-time"]},
	{"min": 0, "flags": ["max-learners"]},
]

_leader_timings := {
	"above": "0s", "unless": ["leader-elect=false"],
	"flags": ["leader-elect-lease-duration", "leader-elect-renew-deadline", "leader-elect-retry-period"],
}

_burst := {"min": 1, "when": ["kube-api-qps"], "unless": ["kube-api-qps=-1"], "flags": ["kube-api-burst"]}

_optional_port := {"min": 0, "max": 65535, "flags": ["secure-port"]}

_oom_score := {"min": -1000, "max": 1000, "flags": ["oom-score-adj"]}

_log_flush := {"above": "0s", "flags": ["log-flush-frequency"]}

faults(list) := {_fault(name, _in_words(row)) |
	some row in _rows[list.component]
	some name in row.flags
	_is_outside(row, values.written(list, name))
	values.applies(list, row)
}

_fault(name, range) := {"flag": name, "why": $"must be {range}", "fix": $"Set {name} to a value that is {range}, or take it out."}

_is_outside(row, found) if {
	_difference(found, row.min) < 0
	not _is_exception(row, found)
}

_is_outside(row, found) if _difference(found, row.max) > 0

_is_outside(row, found) if _difference(found, row.above) <= 0

_is_exception(row, found) if _difference(found, row.also) == 0

_difference(found, bound) := values.seconds(found) - values.seconds(bound) if {
	is_string(bound)
} else := value.number(found) - bound if {
	is_number(bound)
}

_in_words(row) := $"from {row.min} to {row.max}" if {
	"max" in object.keys(row)
} else := $"{row.min} or more" if {
	"min" in object.keys(row)
} else := $"above {row.above}"
