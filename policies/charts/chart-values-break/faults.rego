# The values of a bundled chart that cannot work, whatever they were before.
package cattleguard.rules["chart-values-break"].faults

import data.cattleguard.lib.bundled
import data.cattleguard.lib.chart_values
import data.cattleguard.lib.quantity
import data.cattleguard.lib.release
import data.cattleguard.lib.settings
import data.cattleguard.lib.value
import data.cattleguard.lib.version
import data.cattleguard.rules["chart-values-break"].kube_proxy

# of gives the faults of one side. Each has its `chart`, a `name`, the `keys` that make it up, and what its finding says.
of(change, side) := kube_proxy.faults(change, side) | {object.union({"chart": chart, "severity": "error"}, fault) |
	some chart in ["rke2-cilium", "rke2-coredns", "rke2-ingress-nginx"]
	values := chart_values.of(change, side, chart)
	count(values) > 0
	given := {"chart": chart, "values": values, "cluster": _cluster(change, side)}
	some fault in _faults(given)
	bundled.may_run(change, side, chart)
}

# A cluster is only what its faults rest on, so that OPA works them out once for all clusters that are alike.
_cluster(change, side) := {
	"version": release.version(change, side),
	"plugins": {plugin | some plugin in bundled.network_plugins(change, side)},
	"dns": [address | some address in _dns_addresses(change, side)],
}

_faults(given) := union({_cilium(given), _dns_plugins(given), _dns_address(given), _requests(given)})

_at(given, key) := chart_values.at(given.values, key)

_cilium(given) := {fault |
	given.chart == "rke2-cilium"
	some fault in _cilium_faults
	_is_recent_enough(given, fault)
	every key, pattern in fault.when {
		regex.match($"^(?:{pattern})$", $"{_at(given, key)}")
	}
} | {_shuts_out_multus |
	given.chart == "rke2-cilium"
	_at(given, "cni.exclusive") == "true"
	"multus" in given.cluster.plugins
}

_is_recent_enough(_, fault) if not fault.since

_is_recent_enough(given, fault) if version.parts(given.cluster.version) >= [1, fault.since]

_refused := "The chart refuses these values, so Helm can neither install nor upgrade it"

# A fault's `when` has patterns that all must match. `since` is the first minor version of RKE2 that surely has such a Cilium.
_cilium_faults := [
	{
		"name": "no native range", "keys": ["routingMode", "ipv4NativeRoutingCIDR", "enableIPv4Masquerade", "ipMasqAgent.enabled"],
		"when": {
			"routingMode": "native", "ipv4NativeRoutingCIDR": "", "enableIPv4Masquerade": "true|", "ipMasqAgent.enabled": "false|",
			"ipv4.enabled": "true|", "ipam.mode": "kubernetes|cluster-pool|", "eni.enabled": "false|",
		},
		"summary": "Cilium stops: native routing needs ipv4NativeRoutingCIDR",
		"edit": "routingMode of rke2-cilium is native, and it has no ipv4NativeRoutingCIDR",
		"so": "Cilium does not start that way, and pods on a node without it get no network",
		"fix": "Keep routingMode at tunnel, or set ipv4NativeRoutingCIDR to the range that your network routes, such as the cluster-cidr.",
	},
	{
		"name": "direct routes in a tunnel", "keys": ["autoDirectNodeRoutes", "routingMode"],
		"when": {"autoDirectNodeRoutes": "true", "routingMode": "tunnel|", "tunnel": "", "eni.enabled": "false|"},
		"summary": "Cilium stops: autoDirectNodeRoutes needs native routing",
		"edit": "autoDirectNodeRoutes of rke2-cilium is true, and its routingMode is tunnel",
		"so": "Cilium does not start that way, and pods on a node without it get no network",
		"fix": "Leave autoDirectNodeRoutes out, or use it with routingMode: native.",
	},
	{
		"name": "no API server port", "keys": ["k8sServicePort", "k8sServiceHost"],
		"when": {"k8sServiceHost": `localhost|.+\..+`, "k8sServicePort": ""},
		"summary": "Cilium stops: k8sServiceHost needs k8sServicePort",
		"edit": "rke2-cilium has a k8sServiceHost, and no k8sServicePort",
		"so": "Cilium then cannot find the API server, and pods on a node without Cilium get no network",
		"fix": "Set k8sServicePort to 6443.",
	},
	{
		"name": "old replacement mode", "keys": ["kubeProxyReplacement"], "since": 31,
		"when": {"kubeProxyReplacement": "strict|partial|probe|disabled"},
		"summary": "Cilium's chart refuses its kubeProxyReplacement",
		"edit": "kubeProxyReplacement of rke2-cilium is neither true nor false", "so": _refused,
		"fix": "Write true in place of strict, and false in place of disabled.",
	},
	{
		"name": "tunnel", "keys": ["tunnel"], "since": 30, "when": {"tunnel": "vxlan|geneve|disabled"},
		"summary": "Cilium's chart refuses the key tunnel",
		"edit": "rke2-cilium gets tunnel, which Cilium no longer has", "so": _refused,
		"fix": "Use routingMode and tunnelProtocol.",
	},
	{
		"name": "relay without Hubble", "keys": ["hubble.relay.enabled", "hubble.enabled"],
		"when": {"hubble.relay.enabled": "true", "hubble.enabled": "false|"},
		"summary": "Cilium's chart refuses Hubble's relay without Hubble",
		"edit": "hubble.relay.enabled of rke2-cilium is true, and hubble.enabled is not", "so": _refused,
		"fix": "Set hubble.enabled to true, which RKE2 does not do by default, or switch the relay off.",
	},
	{
		"name": "UI without relay", "keys": ["hubble.ui.enabled", "hubble.relay.enabled"],
		"when": {"hubble.ui.enabled": "true", "hubble.relay.enabled": "false|", "hubble.ui.standalone.enabled": "false|"},
		"summary": "Cilium's chart refuses Hubble's UI without its relay",
		"edit": "hubble.ui.enabled of rke2-cilium is true, and hubble.relay.enabled is not", "so": _refused,
		"fix": "Set hubble.relay.enabled and hubble.enabled to true, or switch the UI off.",
	},
]

_shuts_out_multus := {
	"name": "exclusive", "keys": ["cni.exclusive"], "summary": "Cilium shuts out Multus",
	"edit": "cni.exclusive of rke2-cilium is true, and the cluster also runs Multus",
	"so": "Cilium then renames the configuration of Multus on each node, and new pods get no second network",
	"fix": "Set cni.exclusive to false.",
}

_dns_plugins(given) := {_without_plugin(plugin, lack) |
	given.chart == "rke2-coredns"
	_at(given, "deployment.skipConfig") != "true"
	servers := value.items(given.values, "servers")
	count(servers) > 0
	names := {value.text(each, "name") | some server in servers; some each in value.items(server, "plugins")}
	some plugin, lack in _needed_plugins
	count(names & {plugin, "import"}) == 0
}

_without_plugin(plugin, lack) := object.union(lack, {
	"name": ["no plugin", plugin], "keys": ["servers"],
	"edit": $"servers of rke2-coredns has no {plugin} plugin",
	"so": $"That list replaces the chart's own, so {lack.so}",
	"fix": "Copy the chart's default server for the zone . into the list, and add yours to it.",
})

_needed_plugins := {
	"kubernetes": {"severity": "error", "summary": "its DNS no longer knows its services", "so": "no service's name resolves"},
	"forward": {"severity": "warning", "summary": "its DNS no longer knows outside names", "so": "no name outside the cluster resolves"},
}

_dns_address(given) := {_other_address(address, concat(", ", given.cluster.dns)) |
	given.chart == "rke2-coredns"
	address := _at(given, "service.clusterIP")
	regex.match(`^[\d.]+$`, $"{address}")
	count(given.cluster.dns) > 0
	not address in given.cluster.dns
}

_other_address(address, expected) := {
	"name": "other address", "keys": ["service.clusterIP"], "summary": "CoreDNS is not at the address that pods use",
	"edit": $"service.clusterIP of rke2-coredns is {address}, and cluster-dns is {expected}",
	"so": "Pods ask the address in cluster-dns, and Kubernetes refuses to change the address of a service that exists",
	"fix": "Leave service.clusterIP out.",
}

# Without cluster-dns, the address follows from service-cidr.
_dns_addresses(change, side) := bundled.setting(change, side, "cluster-dns") if not _follows_range(change, side)

_follows_range(change, side) if {
	config := settings.on_servers(change, side, "possible")
	config["service-cidr"]
	not config["cluster-dns"]
}

_requests(given) := {_above_limit(given.chart, block, resource, [request, limit]) |
	some block, defaults in _resources[given.chart]
	amounts := object.union(defaults, value.fields(given.values, split(block, ".")))
	some resource in ["cpu", "memory"]
	request := chart_values.at(amounts, $"requests.{resource}")
	limit := chart_values.at(amounts, $"limits.{resource}")
	quantity.amount(request) > quantity.amount(limit)
}

_above_limit(chart, block, resource, [request, limit]) := {
	"name": ["request above limit", block, resource], "keys": [$"{block}.requests.{resource}", $"{block}.limits.{resource}"],
	"summary": $"{chart} asks for more {resource} than its limit",
	"edit": $"{block}.requests.{resource} of {chart} is {request}, and its limit is {limit}",
	"so": "Kubernetes refuses such a pod, so Helm can neither install nor upgrade the chart",
	"fix": $"Raise {block}.limits.{resource}, or lower the request.",
}

# _resources has each chart's blocks of requests and limits, with their defaults.
_resources := {
	"rke2-cilium": {"resources": {}, "operator.resources": {}},
	"rke2-coredns": {"resources": {"requests": {"cpu": "100m", "memory": "128Mi"}, "limits": {"cpu": "100m", "memory": "128Mi"}}},
	"rke2-ingress-nginx": {"controller.resources": {"requests": {"cpu": "100m", "memory": "90Mi"}}},
}
