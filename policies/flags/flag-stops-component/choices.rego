# Finds the values that are not among a flag's choices.
package cattleguard.rules["flag-stops-component"].choices

import data.cattleguard.rules["flag-stops-component"].values

# A row's flag takes `one_of` the choices, or a list with `some_of` them. An empty choice stands for the default.
_rows["kube-apiserver"] := [
	{"flag": "authorization-mode", "some_of": ["Node", "RBAC", "Webhook", "ABAC", "AlwaysAllow", "AlwaysDeny"]},
	{"flag": "authorization-webhook-version", "one_of": ["v1", "v1beta1"], "when": ["authorization-webhook-config-file"]},
	{"flag": "authentication-token-webhook-version", "one_of": ["v1", "v1beta1"], "when": ["authentication-token-webhook-config-file"]},
	{"flag": "audit-log-format", "one_of": ["json", "legacy"], "when": ["audit-log-path"]},
	{"flag": "audit-log-mode", "one_of": _audit_modes, "when": ["audit-log-path"]},
	{"flag": "audit-log-version", "one_of": ["audit.k8s.io/v1"], "when": ["audit-log-path"]},
	{"flag": "audit-webhook-mode", "one_of": _audit_modes, "when": ["audit-webhook-config-file"]},
	{"flag": "audit-webhook-version", "one_of": ["audit.k8s.io/v1"], "when": ["audit-webhook-config-file"]},
	{"flag": "endpoint-reconciler-type", "one_of": ["lease", "master-count", "none", ""]},
	{
		"flag": "oidc-signing-algs", "when": ["oidc-issuer-url"],
		"some_of": ["RS256", "RS384", "RS512", "ES256", "ES384", "ES512", "PS256", "PS384", "PS512"],
	},
	{"flag": "storage-backend", "one_of": ["etcd3", ""]},
	{"flag": "storage-media-type", "one_of": ["application/json", "application/yaml", "application/vnd.kubernetes.protobuf", ""]},
	_cloud_provider, _logging_format, _tls_version,
]

_rows["kube-controller-manager"] := [
	{"flag": "cidr-allocator-type", "one_of": ["RangeAllocator"], "from": 31},
	{"flag": "cidr-allocator-type", "one_of": ["RangeAllocator", "CloudAllocator", "IPAMFromCluster", "IPAMFromCloud"], "until": 30},
	_cloud_provider, _leader_lock, _logging_format, _tls_version,
]

_rows["kube-cloud-controller-manager"] := [_leader_lock, _logging_format, _tls_version]

_rows["kube-scheduler"] := [_leader_lock, _logging_format, _tls_version]

_rows["kubelet"] := [
	{"flag": "authorization-mode", "one_of": ["Webhook", "AlwaysAllow"]},
	{"flag": "cpu-manager-policy", "one_of": ["none", "static"]},
	{"flag": "enforce-node-allocatable", "some_of": _enforcements, "until": 31},
	{
		"flag": "enforce-node-allocatable", "from": 32,
		"some_of": array.concat(_enforcements, ["system-reserved-compressible", "kube-reserved-compressible"]),
	},
	{"flag": "hairpin-mode", "one_of": ["promiscuous-bridge", "hairpin-veth", "none"]},
	{"flag": "memory-manager-policy", "one_of": ["None", "Static"]},
	{"flag": "topology-manager-policy", "one_of": ["none", "best-effort", "restricted", "single-numa-node"]},
	{"flag": "topology-manager-scope", "one_of": ["container", "pod"]},
	_cloud_provider, _logging_format, _tls_version,
]

_rows["kube-proxy"] := [
	{"flag": "detect-local-mode", "one_of": ["ClusterCIDR", "NodeCIDR", "BridgeInterface", "InterfaceNamePrefix", ""]},
	# Only Windows has kernelspace, and a list does not tell what its machines run.
	{"flag": "proxy-mode", "one_of": ["iptables", "ipvs", "nftables", "kernelspace", ""]},
	_logging_format,
]

_rows["etcd"] := [
	{"flag": "auto-compaction-mode", "one_of": ["periodic", "revision"]},
	{"flag": "initial-cluster-state", "one_of": ["new", "existing"]},
	{"flag": "log-format", "one_of": ["json", "console"]},
	{"flag": "logger", "one_of": ["zap"]},
	{"flag": "tls-max-version", "one_of": ["TLS1.2", "TLS1.3"]},
	{"flag": "tls-min-version", "one_of": ["TLS1.2", "TLS1.3"]},
]

_audit_modes := ["batch", "blocking", "blocking-strict"]

_enforcements := ["pods", "system-reserved", "kube-reserved", "none"]

_cloud_provider := {"flag": "cloud-provider", "one_of": ["external", ""], "unless": ["feature-gates has DisableCloudProviders=false"]}

_leader_lock := {"flag": "leader-elect-resource-lock", "one_of": ["leases"], "unless": ["leader-elect=false"]}

_logging_format := {"flag": "logging-format", "one_of": ["text", "json"]}

_tls_version := {
	"flag": "tls-min-version", "unless": ["secure-port=0"],
	"one_of": ["VersionTLS10", "VersionTLS11", "VersionTLS12", "VersionTLS13", ""],
}

faults(list) := {_fault(row.flag, found, allowed) |
	some row in array.concat(_rows[list.component], _version_rows(list))
	list.given[row.flag]
	allowed := object.get(row, "one_of", object.get(row, "some_of", []))
	some found in _chosen(list, row)
	not found in allowed
	values.applies(list, row)
}

# These choices move with each version, so an upgrade alone can make a value wrong.
_version_rows(list) := [row |
	minor := values.minor(list)
	emulated := [$"{prefix}1.{older}" | some prefix in ["", "kube="]; some older in numbers.range(max([31, minor - 3]), minor)]
	some row in [
		{"flag": "show-hidden-metrics-for-version", "one_of": [$"1.{minor - 1}", ""]},
		{"flag": "emulated-version", "some_of": emulated, "from": 31},
	]
]

_chosen(list, row) := values.items(list, row.flag) if {
	row.some_of
} else := [values.written(list, row.flag)]

_fault(name, found, allowed) := {
	"flag": name,
	"why": $`cannot be "{found}"`,
	"fix": $"The choices for {name} are: {concat(", ", [choice | some choice in allowed; choice != ""])}.",
}
