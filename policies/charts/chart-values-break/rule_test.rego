package cattleguard.rules["chart-values-break_test"]

import data.cattleguard.lib.charts_fixture as given
import data.cattleguard.lib.settings_fixture

_proxyless := {"cni": "cilium", "disable-kube-proxy": true}

_replacing := {"kubeProxyReplacement": true, "k8sServiceHost": "localhost", "k8sServicePort": 6443}

_without_kube_proxy(before, after) := given.rke2(_proxyless, {"rke2-cilium": before}, {"rke2-cilium": after})

_native := {"routingMode": "native", "ipv4NativeRoutingCIDR": "10.42.0.0/16"}

_pool(ranges) := {"ipam": {"mode": "cluster-pool", "operator": {"clusterPoolIPv4PodCIDRList": ranges}}}

_calico_pools(pools) := {"installation": {"calicoNetwork": {"ipPools": pools}}}

_usual_pool := {"cidr": "10.42.0.0/16", "encapsulation": "VXLAN"}

_nginx(before, after) := given.chart("rke2-ingress-nginx", {"controller": before}, {"controller": after})

_servers(names) := {"servers": [{"plugins": [{"name": name} | some name in names]}]}

_vsphere(before, after) := given.rke2(
	{"cloud-provider-name": "rancher-vsphere"},
	{"rancher-vsphere-csi": before}, {"rancher-vsphere-csi": after},
)

cases["Cilium stops replacing kube-proxy, and the cluster runs none"] := {
	"input": _without_kube_proxy(_replacing, {}),
	"want": [["error", "rke2-cilium.kubeProxyReplacement", "no service address works"]],
}

cases["kube-proxy goes, and Cilium does not replace it"] := {
	"input": settings_fixture.rke2({"cni": "cilium"}, _proxyless),
	"want": [["error", "machine_global_config.disable-kube-proxy", "kubeProxyReplacement"]],
}

cases["Cilium loses the API server's address"] := {
	"input": _without_kube_proxy(_replacing, {"kubeProxyReplacement": true}),
	"want": [["error", "rke2-cilium.k8sServiceHost"]],
}

cases["the API server's address has no port"] := {
	"input": given.plugin("cilium", {}, {"k8sServiceHost": "10.0.0.1"}),
	"want": [["error", "no k8sServicePort"]],
}

cases["a new cluster replaces kube-proxy"] := {"input": given.new_rke2(_proxyless, {"rke2-cilium": _replacing}), "want": []}

cases["a new cluster has no values for Cilium"] := {"input": given.new_rke2(_proxyless, {}), "want": [["warning", "no kube-proxy"]]}

cases["the manifest replaces kube-proxy"] := {
	"input": settings_fixture.create(settings_fixture.rke2_version, given.with_manifest(
		given.block(_proxyless, {"rke2-cilium": {}}),
		"HelmChartConfig", "rke2-cilium", {"valuesContent": yaml.marshal(_replacing)},
	)),
	"want": [],
}

cases["the manifest is not known yet"] := {
	"input": settings_fixture.create(settings_fixture.rke2_version, object.union(
		given.block(_proxyless, {}),
		{"additional_manifest": "(unknown)"},
	)),
	"want": [],
}

cases["Canal cannot replace kube-proxy"] := {
	"input": given.new_rke2({"cni": "canal", "disable-kube-proxy": true}, {}),
	"want": [["error", "rke2-canal cannot"]],
}

cases["Calico replaces kube-proxy"] := {
	"input": given.new_rke2({"disable-kube-proxy": true}, {"rke2-calico": {
		"installation": {"calicoNetwork": {"linuxDataplane": "BPF"}},
		"kubernetesServiceEndpoint": {"host": "localhost"},
	}}),
	"want": [],
}

cases["a cluster brings its own plugin"] := {"input": given.new_rke2({"cni": "none", "disable-kube-proxy": true}, {}), "want": []}

cases["the fault was there before"] := {"input": _without_kube_proxy({}, {"hubble": {"enabled": true}}), "want": []}

cases["Cilium takes over from a kube-proxy that stays"] := {
	"input": given.plugin("cilium", {}, _replacing),
	"want": [["warning", "Open connections"]],
}

cases["strict is rewritten as true"] := {
	"input": _without_kube_proxy(object.union(_replacing, {"kubeProxyReplacement": "strict"}), _replacing),
	"want": [],
}

cases["the chart no longer takes strict"] := {
	"input": given.new_rke2({"cni": "cilium"}, {"rke2-cilium": {"kubeProxyReplacement": "strict"}}),
	"want": [["error", "neither true nor false"]],
}

cases["the routing changes"] := {"input": given.plugin("cilium", {}, _native), "want": [["error", "from tunnel to native"]]}

cases["native routing has no range"] := {
	"input": given.plugin("cilium", {}, {"routingMode": "native"}),
	"want": [["error", "no ipv4NativeRoutingCIDR"]],
}

cases["a new cluster routes natively"] := {"input": given.new_rke2({"cni": "cilium"}, {"rke2-cilium": _native}), "want": []}

cases["the defaults are written out"] := {
	"input": given.plugin("cilium", {}, {
		"routingMode": "tunnel", "tunnelProtocol": "vxlan", "tunnelPort": 0, "kubeProxyReplacement": "false",
		"ipam": {"mode": "kubernetes"}, "nodeSelector": {"kubernetes.io/os": "linux"},
	}),
	"want": [],
}

cases["a pod range is replaced"] := {
	"input": given.plugin("cilium", _pool(["10.42.0.0/16"]), _pool(["10.44.0.0/16"])),
	"want": [["error", "loses an entry"]],
}

cases["a pod range is added"] := {
	"input": given.plugin("cilium", _pool(["10.42.0.0/16"]), _pool(["10.42.0.0/16", "10.44.0.0/16"])),
	"want": [],
}

cases["Hubble's UI has no relay"] := {
	"input": given.plugin("cilium", {}, {"hubble": {"enabled": true, "ui": {"enabled": true}}}),
	"want": [["error", "hubble.ui.enabled", "refuses"]],
}

cases["Cilium shuts out Multus"] := {
	"input": given.new_rke2({"cni": ["multus", "cilium"]}, {"rke2-cilium": {"cni": {"exclusive": true}}}),
	"want": [["error", "Multus"]],
}

cases["Calico's own pool is written out, with another"] := {
	"input": given.plugin("calico", {}, _calico_pools([_usual_pool, {"cidr": "10.44.0.0/16"}])),
	"want": [],
}

cases["Calico's pool is replaced"] := {
	"input": given.plugin("calico", {}, _calico_pools([{"cidr": "192.168.0.0/16"}])),
	"want": [["error", "no longer has a pool for 10.42.0.0/16"]],
}

cases["Calico's encapsulation goes"] := {
	"input": given.plugin("calico", {}, {"installation": {"backend": "None"}}),
	"want": [["error", "installation.backend", "from VXLAN to None"]],
}

cases["Canal moves to another interface"] := {
	"input": given.plugin("canal", {}, {"flannel": {"iface": "eth1"}}),
	"want": [["warning", "is set to eth1"]],
}

cases["Multus loses Whereabouts"] := {
	"input": given.rke2({"cni": "multus,canal"}, {"rke2-multus": {"rke2-whereabouts": {"enabled": true}}}, {}),
	"want": [["error", "Whereabouts"]],
}

cases["CoreDNS gets only a zone of its own"] := {
	"input": given.chart("rke2-coredns", {}, _servers(["errors", "forward"])),
	"want": [["error", "no kubernetes plugin"]],
}

cases["CoreDNS keeps its plugins"] := {"input": given.chart("rke2-coredns", {}, _servers(["kubernetes", "hosts", "forward"])), "want": []}

cases["CoreDNS moves to another address"] := {
	"input": given.chart("rke2-coredns", {}, {"service": {"clusterIP": "10.43.0.53"}}),
	"want": [["error", "cluster-dns is 10.43.0.10"]],
}

cases["the DNS address follows from another service range"] := {
	"input": given.new_rke2({"service-cidr": "10.96.0.0/12"}, {"rke2-coredns": {"service": {"clusterIP": "10.96.0.10"}}}),
	"want": [],
}

cases["a request passes the chart's own limit"] := {
	"input": given.chart("rke2-coredns", {}, {"resources": {"requests": {"memory": "256Mi"}}}),
	"want": [["error", "its limit is 128Mi"]],
}

cases["a request rises with its limit"] := {
	"input": given.chart("rke2-coredns", {}, {"resources": {"requests": {"cpu": "500m"}, "limits": {"cpu": 1}}}),
	"want": [],
}

cases["nginx loses its host ports"] := {"input": _nginx({}, {"hostPort": {"enabled": false}}), "want": [["error", "reach no Ingress"]]}

cases["nginx swaps its host ports for a service"] := {
	"input": _nginx({}, {"hostPort": {"enabled": false}, "service": {"enabled": true}}),
	"want": [["warning", "old address"]],
}

cases["nginx is held to some nodes"] := {
	"input": _nginx({}, {"nodeSelector": {"ingress": "true"}}),
	"want": [["warning", "fewer nodes"]],
}

cases["a DaemonSet ignores its number of replicas"] := {"input": _nginx({}, {"replicaCount": 0}), "want": []}

cases["Traefik loses its load balancer on K3s"] := {
	"input": given.k3s({}, {}, {"traefik": {"service": {"type": "ClusterIP"}}}),
	"want": [["error", "from LoadBalancer to ClusterIP"]],
}

cases["a storage class cannot change"] := {
	"input": _vsphere({}, {"storageClass": {"reclaimPolicy": "Retain"}}),
	"want": [["error", "refuses"]],
}

cases["vCenter's password is rotated"] := {
	"input": _vsphere({"vCenter": {"host": "v.test", "password": "a"}}, {"vCenter": {"host": "v.test", "password": "b"}}),
	"want": [],
}

cases["vCenter's password goes"] := {
	"input": _vsphere({"vCenter": {"host": "v.test", "password": "a"}}, {"vCenter": {"host": "v.test"}}),
	"want": [["error", "vCenter.password", "is removed"]],
}
