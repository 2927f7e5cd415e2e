# The keys of DNS, the ingress controllers and the cloud providers that do harm when they change.
# lib/charts/chart_edits.rego says how to read a row.
package cattleguard.rules["chart-values-break"].service_keys

table := {
	"harvester-cloud-provider": _harvester,
	"harvester-csi-driver": _harvester_csi,
	"rancher-vsphere-cpi": _vsphere_cpi,
	"rancher-vsphere-csi": _vsphere_csi,
	"rke2-coredns": _coredns,
	"rke2-ingress-nginx": _nginx,
	"rke2-traefik": array.concat(_traefik, _traefik_on_rke2),
	"traefik": array.concat(_traefik, _traefik_on_k3s),
}

_no_dns := {"severity": "error", "summary": "loses its DNS", "so": "No pod can then resolve a name"}

_coredns := [
	object.union(_no_dns, {"key": "deployment.enabled", "unset": "true", "becomes": "false"}),
	object.union(_no_dns, {"key": "rbac.create", "unset": "true", "becomes": "false"}),
	object.union(_no_dns, {
		"key": "replicaCount", "unset": "1", "becomes": "0",
		"unless": {"autoscaler.enabled": "true|", "hpa.enabled": "true"},
	}),
	{
		"key": "nodelocal.enabled", "unset": "false", "becomes": "false",
		"severity": "warning", "summary": "loses the DNS cache on its nodes",
		"so": "Pods that were given the cache's own address can then resolve no names",
	},
]

_no_ingress := {"severity": "error", "summary": "its Ingresses are no longer served", "so": "The sites behind those Ingresses go down"}

_closed_ports := {
	"severity": "error", "summary": "its ingress no longer listens where it did",
	"so": "Clients and load balancers that use the old address or port reach no Ingress",
	"advice": "To change it, move them to the new way in first, and waive this finding.",
}

_other_class := {
	"severity": "error", "summary": "loses its ingress class",
	"so": "An Ingress that names the old class is then no longer served",
}

_fewer_nodes := {
	"severity": "warning", "summary": "its ingress runs on fewer nodes",
	"so": "A load balancer or a DNS record that points at one of the other nodes then reaches nothing",
}

_on_host_ports := {"controller.hostPort.enabled": "true|"}

_nginx := [
	object.union(_closed_ports, {
		"key": "controller.hostPort.enabled", "unset": "true", "becomes": "false",
		"unless": {"controller.hostNetwork": "true", "controller.service.enabled": "true"},
	}),
	object.union(_closed_ports, {
		"key": "controller.hostPort.enabled", "unset": "true", "becomes": "false", "severity": "warning",
		"unless": {"controller.hostNetwork": "true", "controller.service.enabled": "false|"},
	}),
	object.union(_closed_ports, {"key": "controller.hostNetwork", "unset": "false", "becomes": "false", "unless": _on_host_ports}),
	object.union(_closed_ports, {"key": "controller.hostPort.ports.http", "unset": "80", "while": _on_host_ports}),
	object.union(_closed_ports, {"key": "controller.hostPort.ports.https", "unset": "443", "while": _on_host_ports}),
	object.union(_closed_ports, {"key": "controller.service.enabled", "unset": "false", "becomes": "false"}),
	object.union(_closed_ports, {
		"key": "controller.service.type", "unset": "LoadBalancer", "was": "LoadBalancer|NodePort", "becomes": "NodePort|ClusterIP",
		"while": {"controller.service.enabled": "true"},
	}),
	object.union(_closed_ports, {"key": "tcp", "loses": true, "so": "The service behind that port is no longer reached"}),
	object.union(_closed_ports, {"key": "udp", "loses": true, "so": "The service behind that port is no longer reached"}),
	object.union(_other_class, {"key": "controller.ingressClassResource.name", "unset": "nginx"}),
	object.union(_other_class, {"key": "controller.ingressClassResource.enabled", "unset": "true", "becomes": "false"}),
	object.union(_no_ingress, {"key": "controller.replicaCount", "unset": "1", "becomes": "0", "unless": {"controller.kind": "DaemonSet|"}}),
	object.union(_no_ingress, {
		"key": "controller.scope.enabled", "unset": "false", "becomes": "true",
		"so": "The controller then serves the Ingresses of one namespace only",
	}),
	object.union(_no_ingress, {
		"key": "controller.watchIngressWithoutClass", "was": "true", "becomes": "false|", "severity": "warning",
		"so": "An Ingress that names no class is then no longer served",
	}),
	object.union(_fewer_nodes, {"key": "controller.nodeSelector", "unset": ["kubernetes.io/os"], "gains": true}),
	object.union(_fewer_nodes, {"key": "controller.kind", "unset": "DaemonSet", "becomes": "Deployment", "while": _on_host_ports}),
	{
		"key": "controller.config.use-proxy-protocol", "unset": "false",
		"severity": "warning", "summary": "its ingress changes whether it expects the PROXY protocol",
		"so": "Every request fails while the load balancer in front and nginx disagree about that",
		"advice": "To change it, switch the load balancer at the same time, and waive this finding.",
	},
	{
		"key": "controller.extraArgs.enable-ssl-passthrough", "was": "true",
		"severity": "warning", "summary": "its ingress no longer passes TLS through",
		"so": "An Ingress that relies on that then answers with the wrong certificate",
	},
	{
		"key": "controller.config.proxy-body-size", "unset": "1m", "was": "0",
		"severity": "warning", "summary": "its ingress starts to limit the size of requests",
		"so": "Larger uploads then fail",
	},
]

_traefik := [
	object.union(_no_ingress, {"key": "deployment.enabled", "unset": "true", "becomes": "false"}),
	object.union(_no_ingress, {"key": "providers.kubernetesIngress.enabled", "unset": "true", "becomes": "false"}),
	object.union(_no_ingress, {"key": "providers.kubernetesIngressNGINX.enabled", "unset": "false", "becomes": "false"}),
	object.union(_no_ingress, {
		"key": "providers.kubernetesCRD.enabled", "unset": "true", "becomes": "false",
		"so": "Traefik then ignores every IngressRoute and Middleware",
	}),
	object.union(_other_class, {"key": "ingressClass.enabled", "unset": "true", "becomes": "false"}),
	object.union(_other_class, {"key": "ingressClass.name", "unset": "traefik"}),
]

_traefik_on_rke2 := [
	object.union(_closed_ports, {"key": "ports.web.hostPort", "unset": "80"}),
	object.union(_closed_ports, {"key": "ports.websecure.hostPort", "unset": "443"}),
	object.union(_fewer_nodes, {"key": "deployment.kind", "unset": "DaemonSet", "becomes": "Deployment"}),
	object.union(_fewer_nodes, {"key": "nodeSelector", "unset": ["kubernetes.io/os"], "gains": true}),
]

_traefik_on_k3s := [
	object.union(_closed_ports, {"key": "service.enabled", "unset": "true", "becomes": "false"}),
	object.union(_closed_ports, {"key": "service.type", "unset": "LoadBalancer", "was": "LoadBalancer"}),
	object.union(_closed_ports, {"key": "service.spec.type", "unset": "LoadBalancer", "was": "LoadBalancer"}),
	object.union(_closed_ports, {"key": "ports.web.exposedPort", "unset": "80"}),
	object.union(_closed_ports, {"key": "ports.websecure.exposedPort", "unset": "443"}),
	object.union(_no_ingress, {"key": "deployment.replicas", "unset": "1", "becomes": "0", "unless": {"deployment.kind": "DaemonSet"}}),
]

_no_new_nodes := {
	"was": ".+", "severity": "warning", "summary": "its cloud provider may no longer find its machines",
	"so": "If the provider cannot find a machine, a new node takes no pods, and an existing one may be removed",
	"advice": "To change it, check the new value first, and waive this finding.",
}

_no_volumes := {
	"was": ".+", "severity": "warning", "summary": "its storage driver may no longer find its volumes",
	"so": "If the driver cannot find a volume, a pod that needs it does not start",
	"advice": "To change it, check the new value first, and waive this finding.",
}

_fixed_class := {
	"severity": "error", "summary": "its storage class cannot change",
	"so": "Kubernetes refuses to change that in a storage class that exists, so Helm cannot upgrade the chart",
	"advice": "Make a second storage class for the new setting.",
}

_lost_class := {
	"severity": "error", "summary": "loses its vSphere storage class",
	"so": "A new claim that names the old class then gets no volume",
}

# Where the chart loses all its values, cloud-provider-broken reports that.
_vsphere_cpi := [
	object.union(_no_new_nodes, {"key": "vCenter.host", "while": {"vCenter.datacenters": ".+"}}),
	object.union(_no_new_nodes, {"key": "vCenter.datacenters", "while": {"vCenter.host": ".+"}}),
	object.union(_no_new_nodes, {
		"key": "vCenter.password", "becomes": "", "severity": "error",
		"while": {"vCenter.host": ".+"}, "unless": {"vCenter.credentialsSecret.generate": "false"},
	}),
]

_vsphere_csi := [
	object.union(_no_volumes, {"key": "vCenter.host", "unless": {"vCenter.configSecret.generate": "false"}}),
	object.union(_no_volumes, {"key": "vCenter.datacenters", "while": {"vCenter.host": ".+"}}),
	object.union(_no_volumes, {
		"key": "vCenter.password", "becomes": "", "severity": "error",
		"while": {"vCenter.host": ".+"}, "unless": {"vCenter.configSecret.generate": "false"},
	}),
	object.union(_lost_class, {"key": "storageClass.enabled", "unset": "true", "becomes": "false"}),
	object.union(_lost_class, {"key": "storageClass.name", "unset": "vsphere-csi-sc", "while": _has_class}),
	object.union(_fixed_class, {"key": "storageClass.reclaimPolicy", "unset": "Delete", "while": _has_class}),
	object.union(_fixed_class, {"key": "storageClass.datastoreURL", "while": _has_class}),
	object.union(_fixed_class, {"key": "storageClass.storagePolicyName", "while": _has_class}),
	{
		"key": "storageClass.isDefault", "unset": "true", "becomes": "false", "while": _has_class,
		"severity": "warning", "summary": "may have no default storage class",
		"so": "A new claim that names no class then gets no volume, unless another class is the default",
	},
]

_has_class := {"storageClass.enabled": "true|"}

_harvester := [
	object.union(_no_new_nodes, {
		"key": "cloudConfigPath", "summary": "its cloud provider may not find its cloud config",
		"so": "Without that file the provider does not start, so new nodes take no pods and load balancers get no address",
	}),
	{
		"key": "global.cattle.clusterName", "was": ".+",
		"severity": "warning", "summary": "its load balancers in Harvester get other names",
		"so": "The provider then no longer finds the load balancers that it made, and new ones may get other addresses",
	},
	{
		"key": "kube-vip.enabled", "unset": "true", "becomes": "false",
		"severity": "error", "summary": "loses kube-vip",
		"so": "No node then answers on the addresses of its load balancers",
	},
]

_harvester_csi := [
	object.union(_no_volumes, {"key": "cloudConfig.hostPath", "unset": "/var/lib/rancher/rke2/etc/config-files/"}),
	object.union(_no_volumes, {"key": "kubeletRootDir", "unset": "/var/lib/kubelet"}),
]
