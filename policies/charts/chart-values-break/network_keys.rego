# The keys of the network plugins that do harm when they change. lib/charts/chart_edits.rego says how to read a row.
package cattleguard.rules["chart-values-break"].network_keys

table := {
	"rke2-calico": _calico,
	"rke2-canal": _canal,
	"rke2-cilium": _cilium,
	"rke2-flannel": _flannel,
	"rke2-multus": _multus,
}

_routing := {
	"severity": "error", "summary": "its pod network changes how it routes between nodes",
	"so": "Pods on different nodes lose touch until every node has the setting, and for good unless the network carries the new traffic",
	"advice": "To change it, prepare the network, plan an outage, and waive this finding.",
}

_tunnel := {
	"severity": "warning", "summary": "its pod network moves to another port or interface",
	"so": "Pods on different nodes lose touch until every node has the setting, and for good if a firewall is in the way",
	"advice": "To change it, check the path between the nodes, plan an outage, and waive this finding.",
}

_addresses := {
	"severity": "error", "summary": "its pods get their addresses in another way",
	"so": "Running pods keep addresses that the plugin no longer manages, and lose their network",
	"advice": "To change it, build a second cluster and move the workloads to it.",
}

_stopped := {
	"severity": "error", "summary": "a part of its network plugin stops",
	"so": "New pods or new nodes then get no network",
}

_mtu := {
	"severity": "warning", "summary": "its pod network gets another MTU",
	"so": "Running pods keep the old size, and large packets are lost where a size is too high for the path",
	"advice": "To change it, check the MTU between the nodes, restart the pods afterwards, and waive this finding.",
}

_no_masquerade := {
	"severity": "warning", "summary": "its pods' traffic leaves with their own addresses",
	"so": "Pods then reach nothing outside the cluster, unless your network routes the pod range back",
}

_no_host_ports := {
	"severity": "error", "summary": "its host ports stop working",
	"so": "New pods then get no host ports, on which RKE2's ingress controller listens",
}

_service_proxy := {
	"severity": "warning", "summary": "its service traffic moves to another data plane",
	"so": "Open connections to services break as each node changes over",
	"advice": "To change it, pick a quiet hour, and waive this finding.",
}

_api_server := {
	"was": ".+", "becomes": ".+", "severity": "warning", "summary": "its network plugin looks for the API server elsewhere",
	"so": "The plugin does not start on a node that cannot reach the API server there",
	"advice": "To change it, check the address from every node, and waive this finding.",
}

_unannounced := {
	"unset": "false", "becomes": "false", "severity": "error", "summary": "no longer announces its addresses to the network",
	"so": "Load balancer addresses and routes that were announced this way become unreachable",
}

_unserved := {
	"unset": "false", "becomes": "false", "severity": "error", "summary": "Cilium no longer serves its Ingresses or Gateways",
	"so": "The Ingresses or Gateways that Cilium serves then get no traffic",
}

_cilium := [
	object.union(_routing, {"key": "routingMode", "unset": "tunnel", "while": {"tunnel": ""}}),
	object.union(_routing, {"key": "autoDirectNodeRoutes", "unset": "false", "becomes": "false", "while": {"routingMode": "native"}}),
	object.union(_routing, {"key": "bpf.datapathMode", "unset": "veth"}),
	object.union(_tunnel, {"key": "tunnelProtocol", "unset": "vxlan", "while": {"routingMode": "tunnel|", "tunnel": ""}}),
	object.union(_tunnel, {"key": "tunnelPort", "unset": "8472", "spellings": {"0": "8472"}, "while": {"routingMode": "tunnel|"}}),
	object.union(_addresses, {"key": "ipam.mode", "unset": "kubernetes"}),
	object.union(_addresses, {"key": "ipv4.enabled", "unset": "true", "becomes": "false"}),
	object.union(_addresses, {"key": "ipam.operator.clusterPoolIPv4MaskSize", "unset": "24", "while": {"ipam.mode": "cluster-pool"}}),
	object.union(_addresses, {
		"key": "ipam.operator.clusterPoolIPv4PodCIDRList", "unset": ["10.0.0.0/8"], "loses": true, "while": {"ipam.mode": "cluster-pool"},
		"advice": "Add a new range after the old ones.",
	}),
	object.union(_stopped, {"key": "agent", "unset": "true", "becomes": "false"}),
	object.union(_stopped, {"key": "sleepAfterInit", "unset": "false", "becomes": "true"}),
	object.union(_stopped, {"key": "operator.enabled", "unset": "true", "becomes": "false"}),
	object.union(_stopped, {"key": "operator.replicas", "unset": "2", "becomes": "0"}),
	object.union(_stopped, {"key": "cni.install", "unset": "true", "becomes": "false"}),
	object.union(_stopped, {"key": "cni.binPath", "unset": "/opt/cni/bin"}),
	object.union(_stopped, {"key": "cni.confPath", "unset": "/etc/cni/net.d"}),
	object.union(_mtu, {"key": "MTU", "unset": "0"}),
	object.union(_no_masquerade, {"key": "enableIPv4Masquerade", "unset": "true", "becomes": "false"}),
	object.union(_no_host_ports, {
		"key": "cni.chainingMode", "unset": "portmap", "was": "portmap",
		"unless": {"kubeProxyReplacement": "true|strict", "hostPort.enabled": "true"},
	}),
	object.union(_service_proxy, {"key": "kubeProxyReplacement", "unset": "false", "spellings": {"strict": "true", "disabled": "false"}}),
	object.union(_api_server, {"key": "k8sServiceHost", "spellings": {"127.0.0.1": "localhost"}}),
	object.union(_api_server, {"key": "k8sServicePort"}),
	object.union(_unannounced, {"key": "l2announcements.enabled"}),
	object.union(_unannounced, {"key": "bgpControlPlane.enabled"}),
	object.union(_unserved, {"key": "ingressController.enabled"}),
	object.union(_unserved, {"key": "gatewayAPI.enabled"}),
	{
		"key": "nodeSelector", "unset": ["kubernetes.io/os"], "gains": true,
		"severity": "error", "summary": "Cilium runs on fewer nodes",
		"so": "Cilium then leaves each node without that label, and the pods there lose their network",
	},
	{
		"key": "policyEnforcementMode", "unset": "default", "becomes": "always",
		"severity": "error", "summary": "drops all traffic that no policy allows",
		"so": "Every pod that no network policy selects is then cut off, and that includes DNS",
		"advice": "To change it, write policies for every namespace first, and waive this finding.",
	},
	{
		"key": "cleanState", "unset": "false", "becomes": "true",
		"severity": "error", "summary": "Cilium wipes its state at each start",
		"so": "The pods on a node then lose their network whenever Cilium restarts there",
	},
	{
		"key": "encryption.enabled", "unset": "false", "becomes": "true", "unless": {"encryption.type": "wireguard|ztunnel"},
		"severity": "warning", "summary": "Cilium needs a key for IPsec",
		"so": "The default type is IPsec, and Cilium does not start without the secret that holds its key",
		"advice": "Or set encryption.type to wireguard, or make the secret cilium-ipsec-keys first and waive this finding.",
	},
	{
		"key": "encryption.type", "unset": "ipsec", "while": {"encryption.enabled": "true"},
		"severity": "warning", "summary": "its pod network changes its kind of encryption",
		"so": "Pods on different nodes lose touch until every node has the setting",
	},
	{
		"key": "egressGateway.enabled", "unset": "false", "becomes": "false",
		"severity": "warning", "summary": "loses its egress gateway",
		"so": "Pods then leave the cluster from their node's address, which a firewall may not allow",
	},
]

_calico := [
	object.union(_stopped, {"key": "installation.enabled", "unset": "true", "becomes": "false"}),
	object.union(_routing, {"key": "installation.calicoNetwork.bgp", "unset": "Disabled", "becomes": "Disabled"}),
	object.union(_tunnel, {"key": "installation.calicoNetwork.nodeAddressAutodetectionV4", "unset": {"firstFound": true}}),
	object.union(_tunnel, {"key": "felixConfiguration.vxlanPort", "unset": "4789"}),
	object.union(_addresses, {"key": "installation.cni.type", "unset": "Calico"}),
	object.union(_mtu, {"key": "installation.calicoNetwork.mtu"}),
	object.union(_no_masquerade, {"key": "installation.natOutgoing", "unset": "Enabled", "becomes": "Disabled"}),
	object.union(_no_host_ports, {
		"key": "installation.calicoNetwork.hostPorts", "unset": "Enabled", "becomes": "Disabled",
		"unless": {"installation.calicoNetwork.linuxDataplane": "BPF"},
	}),
	object.union(_service_proxy, {"key": "installation.calicoNetwork.linuxDataplane", "unset": "Iptables"}),
	object.union(_api_server, {"key": "kubernetesServiceEndpoint.host", "spellings": {"127.0.0.1": "localhost"}}),
]

# Leaving WireGuard is reported as the loss of encryption.
_backend := object.union(_routing, {"key": "flannel.backend", "unset": "vxlan", "was": "vxlan|host-gw|udp"})

_canal := [
	_backend,
	object.union(_tunnel, {"key": "flannel.backendPort", "unset": "8472", "spellings": {"0": "8472"}, "while": {"flannel.backend": "vxlan|"}}),
	object.union(_tunnel, {"key": "flannel.iface"}),
	object.union(_tunnel, {"key": "flannel.regexIface"}),
	object.union(_mtu, {"key": "calico.vethuMTU", "unset": "1450"}),
]

_flannel := [
	_backend,
	object.union(_tunnel, {"key": "flannel.backendPort", "unset": "4789", "while": {"flannel.backend": "vxlan|"}}),
	object.union(_routing, {"key": "flannel.vni", "unset": "4096", "while": {"flannel.backend": "vxlan|"}}),
]

_multus := [
	object.union(_stopped, {"key": "manifests.daemonSet", "unset": "true", "becomes": "false"}),
	object.union(_stopped, {"key": "config.cni_conf.binDir", "unset": "/opt/cni/bin"}),
	object.union(_stopped, {"key": "config.cni_conf.confDir", "unset": "/etc/cni/net.d"}),
	{
		"key": "rke2-whereabouts.enabled", "unset": "false", "becomes": "false",
		"severity": "error", "summary": "loses Whereabouts",
		"so": "A new pod on a network that takes its addresses from Whereabouts then does not start",
	},
	{
		"key": "thickPlugin.enabled", "unset": "false",
		"severity": "warning", "summary": "Multus is replaced by its other variant",
		"so": "A node starts no pods while Multus is replaced there",
	},
]
