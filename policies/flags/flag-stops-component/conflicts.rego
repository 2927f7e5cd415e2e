# Finds the flags that need another flag or a feature gate, and those that rule each other out.
package cattleguard.rules["flag-stops-component"].conflicts

import data.cattleguard.rules["flag-stops-component"].values

# `flag` is a condition, as values.holds reads it. It `needs` another to hold too, or `excludes` any of some others.
# A gate in `needs_gate` is on by default, but for the minor versions up to `off_until`.
_rows["kube-apiserver"] := array.flatten([
	{"flag": "authorization-mode has Webhook", "needs": "authorization-webhook-config-file"},
	{"flag": "authorization-mode has ABAC", "needs": "authorization-policy-file"},
	{"flag": "authorization-webhook-config-file", "needs": "authorization-mode has Webhook"},
	{"flag": "authorization-policy-file", "needs": "authorization-mode has ABAC"},
	{"flag": "authentication-config", "needs_gate": "StructuredAuthenticationConfiguration"},
	{"flag": "authorization-config", "needs_gate": "StructuredAuthorizationConfiguration"},
	{"flag": "encryption-provider-config-automatic-reload", "needs": "encryption-provider-config"},
	{"flag": "admission-control", "excludes": ["enable-admission-plugins", "disable-admission-plugins"]},
	{"flag": "service-account-signing-endpoint", "excludes": ["service-account-signing-key-file", "service-account-key-file"]},
	{"flag": "emulation-forward-compatible", "needs": "emulated-version"},
	{"flag": "runtime-config-emulation-forward-compatible", "needs": "emulated-version"},
	[{"flag": name, "needs_gate": "UnknownVersionInteroperabilityProxy", "off_until": 35} | some name in _peer_flags],
	{"flag": "feature-gates has UnknownVersionInteroperabilityProxy=true", "needs_gate": "StorageVersionAPI", "off_until": 32, "until": 32},
	{"flag": "feature-gates has AuthorizeNodeWithSelectors=true", "needs_gate": "AuthorizeWithSelectors", "off_until": 31},
	{
		"flag": "feature-gates has AuthorizeWithSelectors=false",
		"needs": "feature-gates has AuthorizeNodeWithSelectors=false", "from": 32, "until": 33,
	},
	{
		"flag": "feature-gates has ServiceAccountTokenNodeBindingValidation=false",
		"excludes": ["feature-gates has ServiceAccountTokenNodeBinding=true"],
	},
	{
		"flag": "feature-gates has ServiceAccountTokenNodeBindingValidation=false", "from": 31, "until": 31,
		"needs": "feature-gates has ServiceAccountTokenNodeBinding=false",
	},
	_request_uid, _logging,
])

_rows["kube-controller-manager"] := array.flatten([
	[{"flag": name, "excludes": _signer_files} | some name in ["cluster-signing-cert-file", "cluster-signing-key-file"]],
	_request_uid, _logging,
])

_rows["kube-scheduler"] := array.flatten([_request_uid, _logging])

_rows["kubelet"] := array.flatten([
	{"flag": "reserved-cpus", "excludes": ["system-reserved-cgroup", "kube-reserved-cgroup"]},
	{"flag": "system-cgroups", "needs": "cgroup-root"},
	{"flag": "exit-on-lock-contention", "needs": "lock-file"},
	{"flag": "memory-manager-policy=Static", "needs": "reserved-memory"},
	{"flag": "rotate-server-certificates", "needs_gate": "RotateKubeletServerCertificate"},
	[row | some kind in ["system-reserved", "kube-reserved"]; some row in _enforcing(kind)],
	_logging,
])

_rows["kube-proxy"] := array.flatten([
	{"flag": "detect-local-mode=BridgeInterface", "needs": "pod-bridge-interface"},
	{"flag": "detect-local-mode=InterfaceNamePrefix", "needs": "pod-interface-name-prefix"},
	{"flag": "proxy-mode=nftables", "needs_gate": "NFTablesProxyMode", "off_until": 30},
	_logging,
])

_rows["etcd"] := [
	{"flag": "tls-min-version=TLS1.3", "excludes": ["tls-max-version=TLS1.2", "cipher-suites"]},
	{"flag": "experimental-enable-lease-checkpoint-persist", "needs": "experimental-enable-lease-checkpoint"},
	# etcd 3.5 has a default mode only on its command line, and RKE2 and K3s give it a file.
	{"flag": "auto-compaction-retention", "needs": "auto-compaction-mode", "until": 5},
]

_peer_flags := ["peer-ca-file", "peer-advertise-ip", "peer-advertise-port"]

_signer_files := [$"cluster-signing-{signer}-cert-file" |
	some signer in ["kube-apiserver-client", "kubelet-client", "kubelet-serving", "legacy-unknown"]
]

_request_uid := [{"flag": "requestheader-uid-headers", "needs_gate": "RemoteRequestHeaderUID", "off_until": 32}]

_logging := [
	{"flag": "vmodule", "excludes": ["logging-format=json"]},
	{"flag": "logging-format=json", "needs_gate": "LoggingBetaOptions"},
	{"flag": "log-json-split-stream", "needs_gate": "LoggingAlphaOptions", "off_until": 999},
	{"flag": "log-text-split-stream", "needs_gate": "LoggingAlphaOptions", "off_until": 999},
	{"flag": "log-json-info-buffer-size", "needs_gate": "LoggingAlphaOptions", "off_until": 999},
	{"flag": "log-text-info-buffer-size", "needs_gate": "LoggingAlphaOptions", "off_until": 999},
]

_enforcing(kind) := [
	{"flag": $"enforce-node-allocatable has {kind}", "needs": $"{kind}-cgroup"},
	{"flag": $"enforce-node-allocatable has {kind}-compressible", "needs": $"{kind}-cgroup"},
	{"flag": $"enforce-node-allocatable has {kind}-compressible", "excludes": [$"enforce-node-allocatable has {kind}"]},
]

clashes(list) := {clash |
	some row in _rows[list.component]
	list.effective[values.flag_of(row.flag)]
	values.holds(list, row.flag)
	values.applies(list, row)
	some clash in union({_unmet(list, row), _ungated(list, row), _excluded(list, row)})
}

_unmet(list, row) := {clash |
	values.fails(list, row.needs)
	clash := {
		"flags": [values.flag_of(row.flag), values.flag_of(row.needs)],
		"since": $"{_in_words(row.flag)} needs {_in_words(row.needs)}",
		"fix": $"Add {_in_words(row.needs)}, or take out {_in_words(row.flag)}.",
	}
}

_ungated(list, row) := {clash |
	values.gate_is_off(list, row.needs_gate, object.get(row, "off_until", 0))
	clash := {
		"flags": [values.flag_of(row.flag), "feature-gates"],
		"since": $"{_in_words(row.flag)} needs the feature gate {row.needs_gate}",
		"fix": $"Put {row.needs_gate}=true in this component's feature-gates, or take out {_in_words(row.flag)}.",
	}
}

_excluded(list, row) := {clash |
	some other in row.excludes
	values.holds(list, other)
	clash := {
		"flags": [values.flag_of(row.flag), values.flag_of(other)],
		"since": $"{_in_words(row.flag)} rules out {_in_words(other)}",
		"fix": _keep_one(list, row.flag, other),
	}
}

_keep_one(list, condition, other) := $"Keep only one of {_in_words(condition)} and {_in_words(other)}." if {
	list.given[values.flag_of(other)]
} else := $"Take out {_in_words(condition)}: the distribution sets {_in_words(other)} by itself."

_in_words(condition) := $"{item} in {name}" if {
	[name, item] := split(condition, " has ")
} else := condition
