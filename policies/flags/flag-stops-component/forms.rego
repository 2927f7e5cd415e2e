# Finds the values that do not have the form that a flag asks for.
package cattleguard.rules["flag-stops-component"].forms

import data.cattleguard.rules["flag-stops-component"].values

# The value of each of a row's `flags` must match `whole`, or each of its items must match `each`. `is` and `like` tell the user how.
_rows["kube-apiserver"] := [
	{
		"flags": ["oidc-issuer-url"], "whole": `((?i:https)://[^@?#/]*(/[^?#]*)?)?`,
		"is": "an https URL with no user, query or fragment", "like": _issuer,
	},
	{"flags": ["service-account-jwks-uri"], "whole": `((?i:https):.*)?`, "is": "an https URL", "like": $"{_issuer}/keys"},
	{"flags": ["service-account-issuer", "authorization-mode", "etcd-servers"], "whole": `.+`, "is": "more than an empty text"},
	{
		"flags": ["cors-allowed-origins"], "each": `.*((\^|//).*[$:]|[$:].*(\^|//)).*`,
		"is": "patterns that pin both ends of a host", "like": `^https://example\.com$`,
	},
	{
		"flags": ["strict-transport-security-directives"], "each": `max-age=[^=]*|includeSubDomains|preload`,
		"is": "a list of HSTS directives", "like": "max-age=31536000,includeSubDomains,preload",
	},
	{
		"flags": ["watch-cache-sizes"], "each": `[^#]*#\+?\d+`, "unless": ["watch-cache=false"],
		"is": "a list of RESOURCE#SIZE", "like": "secrets#0,deployments.apps#0",
	},
	{
		"flags": ["etcd-servers-overrides"], "each": `[^#/]*/[^#/]*#[^#;]+(;[^#;]+)*`,
		"is": "a list of GROUP/RESOURCE#SERVERS", "like": "/events#https://etcd.example.com:2379",
	},
	{"flags": ["oidc-username-claim"], "whole": `.+`, "when": ["oidc-issuer-url"], "is": "more than an empty text"},
	_metric_labels,
]

_rows["kube-controller-manager"] := [_metric_labels]

_rows["kube-scheduler"] := [_metric_labels]

_rows["kubelet"] := [
	{"flags": ["container-log-max-size"], "whole": $"-?{values.quantity}", "is": "a quantity", "like": "50Mi"},
	{"flags": ["container-log-max-size", "container-runtime-endpoint", "root-dir"], "whole": `.+`, "is": "more than an empty text"},
	{"flags": ["reserved-cpus"], "whole": `(\d+(-\d+)?(,\d+(-\d+)?)*)?`, "is": "a list of CPU numbers and ranges", "like": "0-1,4"},
	{
		"flags": ["reserved-memory"], "whole": $`(\d+:{_memory}(,{_memory})*(;\d+:{_memory}(,{_memory})*)*)?`,
		"is": "amounts above zero for each NUMA node", "like": "0:memory=1Gi;1:memory=1Gi",
	},
	{
		"flags": ["allowed-unsafe-sysctls"], "is": "a list of sysctls that each pod has for itself", "like": "net.core.somaxconn,kernel.msg*",
		"each": `(net|fs[./]mqueue)[./][-\w./]*\*?|kernel[./](sem|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)\*?`,
	},
	{"flags": ["qos-reserved"], "each": `memory=0*(100|\d\d?)%`, "is": "a share of memory", "like": "memory=50%"},
]

_rows["kube-proxy"] := [{
	"flags": ["healthz-bind-address", "metrics-bind-address"], "whole": _address,
	"is": "an IP address, with or without a port", "like": "0.0.0.0:10249",
}]

_rows["etcd"] := [
	{
		"flags": ["auto-compaction-retention"], "whole": `\d*|-?([\d.]+(ns|us|ms|s|m|h))+`,
		"is": "a whole number or a duration", "like": "8h",
	},
	{
		"flags": ["log-level"], "whole": `(?i:debug|info|warn|error|dpanic|panic|fatal)`,
		"is": "debug, info, warn, error, panic or fatal",
	},
	{
		"flags": ["listen-client-urls", "listen-peer-urls", "listen-metrics-urls", "listen-client-http-urls"],
		"each": $`https?://(localhost|{_ipv4}|\[{_ipv6}\]):\d+|unixs?:.*`,
		"is": "URLs with an IP address, a port and no path", "like": "http://0.0.0.0:2381",
	},
	{
		"flags": ["advertise-client-urls", "initial-advertise-peer-urls"], "each": `https?://[^/]+:\d+|unixs?:.*`,
		"is": "URLs with a host, a port and no path", "like": "https://10.0.0.1:2379",
	},
]

_issuer := "https://login.example.com"

_memory := `(memory|hugepages-\w+)=[0.]*[1-9][\d.]*([KMGTPE]i|[mkMGTPE]|[eE]\d+)?`

_ipv4 := `(0*(25[0-5]|2[0-4]\d|1?\d?\d)\.){3}0*(25[0-5]|2[0-4]\d|1?\d?\d)`

_ipv6 := `[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:.]*`

_port := `0*([1-9]\d{0,3}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5])`

_address := $`|{_ipv4}|{_ipv6}|({_ipv4}|\[{_ipv6}\]):{_port}`

_metric_labels := {"flags": ["allow-metric-labels"], "whole": `.*,.*=.*|\[?\]?`, "is": "METRIC,LABEL=VALUES"}

faults(list) := {_fault(name, row) |
	some row in _rows[list.component]
	some name in row.flags
	list.given[name]
	_is_malformed(list, name, row)
	values.applies(list, row)
}

_is_malformed(list, name, row) if {
	pattern := row.whole
	found := values.written(list, name)
	not values.matches(pattern, found)
}

_is_malformed(list, name, row) if {
	pattern := row.each
	some item in values.items(list, name)
	not values.matches(pattern, item)
}

_fault(name, row) := {"flag": name, "why": $"must be {row.is}", "fix": _fix(name, row)}

_fix(name, row) := $"Write it in the form {name}={row.like}." if {
	row.like
} else := $"Correct {name}, or take it out of the list."
