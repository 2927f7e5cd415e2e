# What a network plugin needs in a cluster that runs no kube-proxy.
package cattleguard.rules["chart-values-break"].kube_proxy

import data.cattleguard.lib.bundled
import data.cattleguard.lib.chart_values
import data.cattleguard.lib.key_edits
import data.cattleguard.lib.settings

faults(change, side) := {object.union({"chart": chart, "severity": _severity(change, plugin, values)}, _fault(plugin, values)) |
	key_edits.is_on(settings.on_servers(change, side, "sure")["disable-kube-proxy"])
	some plugin in bundled.network_plugins(change, side)
	chart := $"rke2-{plugin}"
	bundled.may_run(change, side, chart)
	values := chart_values.of(change, side, chart)
}

# A new cluster with no values at all may get them from a file on its servers.
_severity(change, plugin, values) := "warning" if {
	change.action != "update"
	plugin in {"calico", "cilium"}
	count(values) == 0
} else := "error"

_fault("cilium", values) := object.union(_no_services, {
	"keys": ["kubeProxyReplacement"],
	"edit": "disable-kube-proxy is on, and kubeProxyReplacement of rke2-cilium is not",
	"fix": "Set kubeProxyReplacement to true, with k8sServiceHost: localhost and k8sServicePort: 6443.",
}) if {
	chart_values.at(values, "kubeProxyReplacement") in {"", "false", "disabled"}
} else := object.union(_no_api_server, {
	"keys": ["k8sServiceHost"],
	"edit": "the cluster runs no kube-proxy, and rke2-cilium has no k8sServiceHost",
	"fix": "Set k8sServiceHost to localhost and k8sServicePort to 6443.",
}) if {
	every key in ["k8sServiceHost", "k8sServiceHostRef.name", "k8s.apiServerURLs", "kubeConfigPath", "extraEnv"] {
		chart_values.at(values, key) == ""
	}
}

_fault("calico", values) := object.union(_no_services, {
	"keys": ["installation.calicoNetwork.linuxDataplane"],
	"edit": "disable-kube-proxy is on, and rke2-calico does not use its BPF data plane",
	"fix": "Set installation.calicoNetwork.linuxDataplane to BPF, and kubernetesServiceEndpoint.host to localhost.",
}) if {
	chart_values.at(values, "installation.calicoNetwork.linuxDataplane") in {"", "Iptables", "Nftables"}
} else := object.union(_no_api_server, {
	"keys": ["kubernetesServiceEndpoint.host"], "severity": "warning",
	"edit": "the cluster runs no kube-proxy, and rke2-calico has no kubernetesServiceEndpoint.host",
	"fix": "Set it to localhost. If you make the config map kubernetes-services-endpoint yourself, waive this finding.",
}) if {
	chart_values.at(values, "kubernetesServiceEndpoint.host") == ""
}

_fault(plugin, _) := object.union(_no_services, {
	"keys": [],
	"edit": $"disable-kube-proxy is on, and rke2-{plugin} cannot take the place of kube-proxy",
	"fix": "Leave disable-kube-proxy out. If you install another service proxy, waive this finding.",
}) if {
	plugin in {"canal", "flannel"}
}

_no_services := {
	"name": "no service proxy", "summary": "has no kube-proxy, and nothing in its place",
	"so": "With no kube-proxy and nothing in its place, no service address works, and that includes DNS",
}

_no_api_server := {
	"name": "no API server address", "summary": "its network plugin cannot reach the API server",
	"so": "The plugin looks for the API server at a service address that only the plugin itself would serve, so it does not start",
}
