# Says which machine settings reach the nodes. Rancher has a list of them for each release of RKE2 and K3s,
# and drops any other without a word. Each function takes a cluster's kubernetes_version.
package cattleguard.lib.release

import data.cattleguard.lib.live
import data.cattleguard.lib.settings
import data.cattleguard.lib.value

version(change, side) := value.text(change[side], "kubernetes_version")

# decides is true for a key whose fate only the release's lists can tell.
decides(named, key) if {
	not key in _in_every_release[_distribution(named)]
	not key in _left_to_rancher
}

# reach is the machines that get such a key: "all", "servers" or "none". It is undefined without the lists.
reach(named, key) := _reach(lists, key) if {
	decides(named, key)
	lists := live.inside("releases", _distribution(named))[named]
	count(lists.serverArgs) > 0
	count(lists.agentArgs) > 0
}

_reach(lists, key) := "all" if {
	key in lists.agentArgs
} else := "servers" if {
	key in lists.serverArgs
} else := "none"

drops(named, key) if reach(named, key) == "none"

# belongs_to_other_distribution is true for a key of K3s on RKE2, or one of RKE2 on K3s.
belongs_to_other_distribution(named, key) if {
	decides(named, key)
	some keys in _in_every_release
	key in keys
}

_distribution(named) := settings.distribution({"kubernetes_version": named})

# Rancher sets these itself, whatever the lists say.
_left_to_rancher := {"agent-token", "data-dir", "node-label", "node-taint", "private-registry", "token"}

# These have been in the lists of every release since the middle of 2024.
_in_every_release := {"rke2": union({_in_both, _in_rke2, _static_pod_settings}), "k3s": (_in_both | _in_k3s)}

_in_both := {
	"bind-address", "cluster-cidr", "cluster-dns", "cluster-domain", "datastore-cafile", "datastore-certfile", "datastore-endpoint",
	"datastore-keyfile", "debug", "default-runtime", "disable", "disable-cloud-controller", "disable-default-registry-endpoint",
	"disable-kube-proxy", "disable-scheduler", "egress-selector-mode", "embedded-registry", "enable-pprof", "etcd-arg",
	"etcd-expose-metrics", "kube-apiserver-arg", "kube-cloud-controller-manager-arg", "kube-controller-manager-arg", "kube-proxy-arg",
	"kube-scheduler-arg", "kubelet-arg", "pause-image", "protect-kernel-defaults", "resolv-conf", "selinux", "service-cidr",
	"service-node-port-range", "snapshotter", "supervisor-metrics", "system-default-registry", "tls-san", "tls-san-security",
	"write-kubeconfig-group",
}

_in_rke2 := {
	"audit-policy-file", "cloud-provider-config", "cloud-provider-name", "cni", "container-runtime-endpoint",
	"control-plane-resource-limits", "control-plane-resource-requests", "etcd-image", "kube-apiserver-image",
	"kube-controller-manager-image", "kube-scheduler-image", "kubelet-path", "profile", "runtime-image",
}

_static_pod_settings := {$"{pod}-extra-{kind}" |
	some pod in ["cloud-controller-manager", "etcd", "kube-apiserver", "kube-controller-manager", "kube-proxy", "kube-scheduler"]
	some kind in ["env", "mount"]
}

_in_k3s := {
	"default-local-storage-path", "disable-apiserver", "disable-apiserver-lb", "disable-controller-manager", "disable-etcd",
	"disable-network-policy", "docker", "flannel-backend", "flannel-conf", "flannel-iface", "helm-job-image", "kine-tls",
	"secrets-encryption", "vpn-auth", "vpn-auth-file",
}

# is_unavailable is true if the lists could not be had for a reason that is no fault of the server.
# The account then lists a key that they decide as not judged, which says more than an unverified check.
is_unavailable(named) if {
	live.status($"releases/{_distribution(named)}") in {"offline", "forbidden", "not-in-snapshot", "stale-snapshot"}
}

# is_needed_by is true if a change sets a key whose fate only the lists can tell, and a server should have given them.
is_needed_by(change) if {
	not is_unavailable(version(change, "after"))
	some [key, _] in settings.touched_keys(change)
	decides(version(change, "after"), key)
}
