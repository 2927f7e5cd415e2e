# Finds what the API server refuses, and no table can say. The controller manager and the scheduler serve with the same code.
package cattleguard.rules["flag-stops-component"].api_server

import data.cattleguard.lib.flags
import data.cattleguard.lib.value
import data.cattleguard.rules["flag-stops-component"].values

faults(list) := union({_repeats(list), _bad_origins(list), _no_uid_header(list), _no_http2_cipher(list), _no_image_policy(list)}) if {
	list.component == "kube-apiserver"
} else := _no_uid_header(list) | _no_http2_cipher(list)

clashes(list) := union({_half_oidc(list), _flags_and_file(list), _no_seats(list), _port_outside(list)}) if {
	list.component == "kube-apiserver"
} else := set()

_repeats(list) := {{"flag": name, "why": $"has {item} twice", "fix": $"Name {item} once. With += the distribution's own value stays."} |
	some name in ["authorization-mode", "service-account-issuer"]
	items := values.items(list, name)
	some at, item in items
	item in array.slice(items, 0, at)
}

_bad_origins(list) := {{"flag": "cors-allowed-origins", "why": "must be regular expressions", "fix": "Correct the expression."} |
	some item in values.items(list, "cors-allowed-origins")
	not regex.is_valid(item)
}

_no_uid_header(list) := {{"flag": "requestheader-uid-headers", "why": "must include X-Remote-Uid", "fix": "Add X-Remote-Uid to it."} |
	values.is_whole(list, "requestheader-uid-headers")
	headers := {lower(item) | some item in values.items(list, "requestheader-uid-headers")}
	headers != set()
	not "x-remote-uid" in headers
}

_http2_ciphers := {"TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256", "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"}

_no_http2_cipher(list) := {fault |
	list.component in {"kube-apiserver", "kube-controller-manager", "kube-scheduler"}
	values.is_whole(list, "tls-cipher-suites")
	ciphers := {cipher | some cipher in values.items(list, "tls-cipher-suites")}
	ciphers != set()
	ciphers & _http2_ciphers == set()
	values.applies(list, {"unless": ["tls-min-version=VersionTLS13", "disable-http2-serving", "secure-port=0"]})
	fault := {"flag": "tls-cipher-suites", "why": "lacks a cipher that HTTP/2 requires", "fix": $"Add {concat(" and ", _http2_ciphers)}."}
}

# RKE2 writes its own admission file, which configures only Pod Security.
_no_image_policy(list) := {fault |
	"ImagePolicyWebhook" in values.items(list, "enable-admission-plugins")
	values.is_whole(list, "admission-control-config-file")
	object.get(list.effective, "admission-control-config-file", []) in {[], ["/etc/rancher/rke2/rke2-pss.yaml"]}
	fault := {
		"flag": "enable-admission-plugins",
		"why": "has ImagePolicyWebhook, and no file configures it",
		"fix": "Name a file that configures the plugin in admission-control-config-file, or take the plugin out.",
	}
}

_node_ports(list) := [value.number(first), value.number(last)] if {
	[first, last] := split(values.last(list, "service-node-port-range"), "-")
}

_port_outside(list) := {clash |
	port := value.number(values.last(list, "kubernetes-service-node-port"))
	port > 0
	[first, last] := _node_ports(list)
	true in {port < first, port > last}
	clash := {
		"flags": ["kubernetes-service-node-port", "service-node-port-range"],
		"since": $"port {port} is outside the node ports, {first} to {last}",
		"fix": "Choose a port within service-node-port-range.",
	}
}

_oidc_flags(list) := sort([name | some name, _ in list.given; startswith(name, "oidc-")])

_half_oidc(list) := {clash |
	count(_oidc_flags(list)) > 0
	values.fails(list, "authentication-config")
	some missing in ["oidc-issuer-url", "oidc-client-id"]
	values.fails(list, missing)
	clash := {
		"flags": _oidc_flags(list),
		"since": "OIDC needs both oidc-issuer-url and oidc-client-id",
		"fix": "Set both, or take out every oidc flag.",
	}
}

# For these it is enough that the flag is there, even if it is empty.
_flags_and_file(list) := {clash |
	some file, pattern in {"authentication-config": `^oidc-`, "authorization-config": `^authorization-(mode|webhook-)`}
	values.holds(list, file)
	some name, _ in list.effective
	regex.match(pattern, name)
	clash := {"flags": [file, name], "since": $"{file} rules out {name}", "fix": _move_into(list, file, name)}
}

_move_into(list, file, name) := $"Move what {name} says into the file of {file}, and take the flag out." if {
	list.given[name]
} else := $"This release sets {name} by itself. Upgrade to a later patch before you use {file}."

_no_seats(list) := {clash |
	names := ["max-requests-inflight", "max-mutating-requests-inflight"]
	every name in names {
		flags.last(list, name) == "0"
	}
	values.fails(list, "enable-priority-and-fairness=false")
	clash := {
		"flags": names,
		"since": "priority and fairness shares out the two limits on requests, and both are 0",
		"fix": "Give either limit a value above 0.",
	}
}
