# Names the options of RKE2 and K3s, and those that Rancher passes on in every release. A test holds the attribute tables to these.
package cattleguard.lib.options

# newest is the last minor version whose options are known.
newest := [1, 36]

# of has all that a distribution's server or agent takes.
of[distribution] := union({always_passed[distribution], left_to_rancher, _others, own}) if some distribution, own in _others_of

# Rancher sets these itself, whatever a release's lists say.
left_to_rancher := {"agent-token", "data-dir", "node-label", "node-taint", "private-registry", "token"}

# These have been in the lists of every release since the middle of 2024.
always_passed[distribution] := keys | for_all_nodes[distribution] if some distribution, keys in for_servers

for_servers := {
	"rke2": union({_for_servers, {
		"cni", "container-runtime-endpoint", "etcd-image", "kube-apiserver-image", "kube-controller-manager-image",
		"kube-scheduler-image", "kubelet-path", "pause-image", "runtime-image", "snapshotter",
	}}),
	"k3s": union({_for_servers, {
		"default-local-storage-path", "disable-apiserver", "disable-controller-manager", "disable-etcd", "disable-network-policy",
		"flannel-backend", "helm-job-image", "kine-tls", "secrets-encryption",
	}}),
}

for_all_nodes := {
	"rke2": union({_for_all_nodes, _for_static_pods, {
		"audit-policy-file", "cloud-provider-config", "cloud-provider-name", "control-plane-resource-limits",
		"control-plane-resource-requests", "profile",
	}}),
	"k3s": union({_for_all_nodes, {
		"disable-apiserver-lb", "docker", "flannel-conf", "flannel-iface",
		"pause-image", "snapshotter", "vpn-auth", "vpn-auth-file",
	}}),
}

_for_servers := {
	"cluster-cidr", "cluster-dns", "cluster-domain", "datastore-cafile", "datastore-certfile", "datastore-endpoint",
	"datastore-keyfile", "disable", "disable-cloud-controller", "disable-kube-proxy", "disable-scheduler", "egress-selector-mode",
	"embedded-registry", "etcd-arg", "etcd-expose-metrics", "kube-apiserver-arg", "kube-cloud-controller-manager-arg",
	"kube-controller-manager-arg", "kube-scheduler-arg", "service-cidr", "service-node-port-range", "supervisor-metrics", "tls-san",
	"tls-san-security", "write-kubeconfig-group",
}

_for_all_nodes := {
	"bind-address", "debug", "default-runtime", "disable-default-registry-endpoint", "enable-pprof", "kube-proxy-arg", "kubelet-arg",
	"protect-kernel-defaults", "resolv-conf", "selinux", "system-default-registry",
}

static_pods := ["cloud-controller-manager", "etcd", "kube-apiserver", "kube-controller-manager", "kube-proxy", "kube-scheduler"]

_for_static_pods contains $"{pod}-extra-{kind}" if {
	some pod in static_pods
	some kind in ["env", "mount"]
}

_others := {
	"advertise-address", "agent-token-file", "airgap-extra-registry", "alsologtostderr", "cluster-reset", "cluster-reset-restore-path",
	"config", "container-runtime-endpoint", "disable-agent", "disable-apiserver", "disable-controller-manager", "disable-etcd",
	"etcd-disable-snapshots", "etcd-s3", "etcd-s3-access-key", "etcd-s3-bucket", "etcd-s3-bucket-lookup-type", "etcd-s3-config-secret",
	"etcd-s3-endpoint", "etcd-s3-endpoint-ca", "etcd-s3-folder", "etcd-s3-insecure", "etcd-s3-proxy", "etcd-s3-region",
	"etcd-s3-retention", "etcd-s3-secret-key", "etcd-s3-session-token", "etcd-s3-skip-ssl-verify", "etcd-s3-timeout",
	"etcd-snapshot-compress", "etcd-snapshot-dir", "etcd-snapshot-name", "etcd-snapshot-reconcile-interval", "etcd-snapshot-retention",
	"etcd-snapshot-schedule-cron", "helm-controller-arg", "helm-job-image", "image-credential-provider-bin-dir",
	"image-credential-provider-config", "lb-server-port", "log", "node-external-dns", "node-external-ip", "node-internal-dns",
	"node-ip", "node-name", "nonroot-devices", "secrets-encryption", "secrets-encryption-provider", "server", "servicelb-namespace",
	"token-file", "v", "vmodule", "with-node-id", "write-kubeconfig", "write-kubeconfig-mode", "write-kubeconfig-name",
}

_others_of := {
	"rke2": {
		"cloud-controller-manager-image", "control-plane-probe-configuration", "enable-servicelb", "ingress-controller",
		"kube-proxy-image", "node-name-from-cloud-provider-metadata", "pod-security-admission-config-file", "prime",
	},
	"k3s": {
		"advertise-port", "apiserver-bind-address", "apiserver-port", "cluster-init", "disable-helm-controller", "flannel-cni-conf",
		"flannel-external-ip", "flannel-ipv6-masq", "https-listen-port", "image-service-endpoint", "kube-cloud-controller-arg",
		"kube-controller-arg", "prefer-bundled-bin", "rootless", "supervisor-port",
	},
}

# charts are the names that `disable` takes.
charts := {
	"rke2": {
		"harvester-cloud-provider", "harvester-csi-driver", "rancher-vsphere-cpi", "rancher-vsphere-csi", "rke2-calico",
		"rke2-calico-crd", "rke2-canal", "rke2-cilium", "rke2-coredns", "rke2-flannel", "rke2-ingress-nginx", "rke2-kube-proxy",
		"rke2-metrics-server", "rke2-multus", "rke2-ovirt-csi-driver", "rke2-runtimeclasses", "rke2-security-responder",
		"rke2-snapshot-controller", "rke2-snapshot-controller-crd", "rke2-snapshot-validation-webhook", "rke2-traefik",
		"rke2-traefik-crd",
	},
	"k3s": {"coredns", "local-storage", "metrics-server", "runtimes", "servicelb", "traefik"},
}
