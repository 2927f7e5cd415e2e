package component

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Settings are the machine settings from which RKE2 and K3s make flags. One that is not set is "" or false.
type Settings struct {
	ClusterCIDR, ServiceCIDR, ClusterDNS, ClusterDomain, NodePortRange string
	CloudProvider, AdmissionFile, Profile                              string
	HasAuditPolicy, EncryptsSecrets, ProtectsKernel, HasNoCloudManager bool
}

type flagValues = map[string]string

// ownFlags are what RKE2 or K3s gives a component by itself. Paths are those of the usual data directory.
type ownFlags struct {
	// replaceable give way to a flag of the same name, unless that has += or -=.
	replaceable flagValues
	// leading come before the list's flags, whatever those are.
	leading flagValues
	// inFile are in the kubelet's config file, where any flag outranks them.
	inFile flagValues
}

// From these patches on, a config file for authorization or authentication takes the place of the distribution's flag.
var (
	yieldsToAuthorizationConfig  = map[int]int{30: 12, 31: 8, 32: 4}
	yieldsToAuthenticationConfig = map[int]int{30: 13, 31: 9, 32: 5, 33: 1}
)

const firstMinorWithKubeletFile = 32

func (l List) ownFlags() ownFlags {
	own := ownFlags{flagValues{}, flagValues{}, flagValues{}}
	switch l.Component {
	case APIServer:
		own.replaceable, own.leading = l.apiServerFlags(), l.rke2APIServerFlags()
	case ControllerManager:
		own.replaceable = l.controllerManagerFlags()
		own.leading = flagValues{
			"permit-port-sharing": "true", "terminated-pod-gc-threshold": "1000", "flex-volume-plugin-dir": "/var/lib/kubelet/volumeplugins",
		}
	case Scheduler:
		own.replaceable, own.leading = l.servingFlags("scheduler", "10259"), flagValues{"permit-port-sharing": "true"}
	case CloudControllerManager:
		own.replaceable = l.servingFlags("cloud-controller", "10258")
	case Kubelet:
		if own.replaceable = l.kubeletFlags(); l.Release.Minor >= firstMinorWithKubeletFile {
			own.inFile = l.kubeletConfig()
		} else {
			maps.Copy(own.replaceable, l.kubeletConfig())
		}
		own.leading = flagValues{"volume-plugin-dir": "/var/lib/kubelet/volumeplugins", "file-check-frequency": "5s", "sync-frequency": "30s"}
	case Proxy:
		own.replaceable = flagValues{
			"proxy-mode": "iptables", "healthz-bind-address": "127.0.0.1", "kubeconfig": l.file("agent/kubeproxy.kubeconfig"),
			"cluster-cidr": l.clusterCIDR(), "conntrack-max-per-core": "0",
			"conntrack-tcp-timeout-established": "0s", "conntrack-tcp-timeout-close-wait": "0s",
		}
	case Etcd:
		own.replaceable = flagValues{
			"heartbeat-interval": "500", "election-timeout": "5000", "snapshot-count": "10000", "logger": "zap",
			"data-dir": l.file("server/db/etcd"), "experimental-initial-corrupt-check": "true",
		}
	}
	if l.Release.K3s {
		own.leading = nil
	}
	return own
}

// RKE2 reads these itself, since the kubelet no longer has them.
var rke2LogFlags = []string{
	"add-dir-header", "alsologtostderr", "log-backtrace-at", "log-dir", "log-file", "log-file-max-size", "logtostderr",
	"one-output", "skip-headers", "skip-log-headers", "stderrthreshold",
}

// isTakenOut is true for a flag that the component never sees.
func (l List) isTakenOut(name string) bool {
	if l.Release.K3s {
		return false
	}
	return l.Component == Kubelet && slices.Contains(rke2LogFlags, name) ||
		l.Component == APIServer && (name == "advertise-port" || name == "basic-auth-file")
}

// isAddedByK3s is true for a flag that only its own build of Kubernetes has.
func (l List) isAddedByK3s(name string) bool {
	return l.Release.K3s && l.Component == APIServer && name == "advertise-port"
}

func (l List) file(path string) string {
	return "/var/lib/rancher/" + l.Release.Distribution() + "/" + path
}

func (l List) clusterCIDR() string {
	return cmp.Or(l.Settings.ClusterCIDR, "10.42.0.0/16")
}

func (l List) serviceCIDR() string {
	return cmp.Or(l.Settings.ServiceCIDR, "10.43.0.0/16")
}

func (l List) clusterDomain() string {
	return cmp.Or(l.Settings.ClusterDomain, "cluster.local")
}

func (l List) usesCIS() bool {
	return strings.HasPrefix(l.Settings.Profile, "cis")
}

func (l List) apiServerFlags() flagValues {
	tls := func(name string) string { return l.file("server/tls/" + name) }
	issuer := "https://kubernetes.default.svc." + l.clusterDomain()
	flags := flagValues{
		"allow-privileged": "true", "anonymous-auth": "false", "authorization-mode": "Node,RBAC", "profiling": "false",
		"enable-admission-plugins": "NodeRestriction", "enable-bootstrap-token-auth": "true", "enable-aggregator-routing": "true",
		"bind-address": "127.0.0.1", "secure-port": "6444", "storage-backend": "etcd3", "etcd-servers": "https://127.0.0.1:2379",
		"service-cluster-ip-range": l.serviceCIDR(), "service-node-port-range": cmp.Or(l.Settings.NodePortRange, "30000-32767"),
		"service-account-issuer": issuer, "api-audiences": issuer + "," + l.Release.Distribution(),
		"service-account-key-file": tls("service.key"), "service-account-signing-key-file": tls("service.current.key"),
		"cert-dir": tls("temporary-certs"), "client-ca-file": tls("client-ca.crt"),
		"tls-cert-file": tls("serving-kube-apiserver.crt"), "tls-private-key-file": tls("serving-kube-apiserver.key"),
		"etcd-cafile": tls("etcd/server-ca.crt"), "etcd-certfile": tls("etcd/client.crt"), "etcd-keyfile": tls("etcd/client.key"),
		"kubelet-certificate-authority": tls("server-ca.crt"), "kubelet-preferred-address-types": "InternalIP,ExternalIP,Hostname",
		"kubelet-client-certificate": tls("client-kube-apiserver.crt"), "kubelet-client-key": tls("client-kube-apiserver.key"),
		"proxy-client-cert-file": tls("client-auth-proxy.crt"), "proxy-client-key-file": tls("client-auth-proxy.key"),
		"requestheader-client-ca-file": tls("request-header-ca.crt"), "requestheader-allowed-names": "system:auth-proxy",
		"requestheader-extra-headers-prefix": "X-Remote-Extra-", "requestheader-group-headers": "X-Remote-Group",
		"requestheader-username-headers": "X-Remote-User",
	}
	if !l.Release.K3s {
		flags["bind-address"], flags["secure-port"] = "0.0.0.0", "6443"
		delete(flags, "enable-admission-plugins")
	}
	if !l.Release.K3s || l.Settings.EncryptsSecrets {
		flags["encryption-provider-config"] = l.file("server/cred/encryption-config.json")
		flags["encryption-provider-config-automatic-reload"] = "true"
	}
	if l.gives("authorization-config") && l.Release.has(yieldsToAuthorizationConfig) {
		delete(flags, "authorization-mode")
	}
	if l.gives("authentication-config") && l.Release.has(yieldsToAuthenticationConfig) {
		delete(flags, "anonymous-auth")
	}
	return flags
}

func (l List) rke2APIServerFlags() flagValues {
	flags := flagValues{
		"enable-admission-plugins":      "NodeRestriction",
		"admission-control-config-file": cmp.Or(l.Settings.AdmissionFile, "/etc/rancher/rke2/rke2-pss.yaml"),
	}
	if l.usesCIS() || l.Settings.HasAuditPolicy {
		maps.Copy(flags, flagValues{
			"audit-policy-file": "/etc/rancher/rke2/audit-policy.yaml", "audit-log-maxage": "30", "audit-log-maxbackup": "10", "audit-log-maxsize": "100",
		})
		if !l.gives("audit-log-path") {
			flags["audit-log-path"] = l.file("server/logs/audit.log")
		}
	}
	return flags
}

func (l List) servingFlags(credential, port string) flagValues {
	kubeconfig := l.file("server/cred/" + credential + ".kubeconfig")
	return flagValues{
		"kubeconfig": kubeconfig, "authentication-kubeconfig": kubeconfig, "authorization-kubeconfig": kubeconfig,
		"bind-address": "127.0.0.1", "secure-port": port, "profiling": "false",
	}
}

func (l List) controllerManagerFlags() flagValues {
	flags := l.servingFlags("controller", "10257")
	maps.Copy(flags, flagValues{
		"controllers": "*,tokencleaner", "use-service-account-credentials": "true", "allocate-node-cidrs": "true",
		"cluster-cidr": l.clusterCIDR(), "service-cluster-ip-range": l.serviceCIDR(),
		"root-ca-file": l.file("server/tls/server-ca.crt"), "service-account-private-key-file": l.file("server/tls/service.current.key"),
	})
	for signer, authority := range map[string]string{
		"kube-apiserver-client": "client", "kubelet-client": "client", "kubelet-serving": "server", "legacy-unknown": "server",
	} {
		flags["cluster-signing-"+signer+"-cert-file"] = l.file("server/tls/" + authority + "-ca.nochain.crt")
		flags["cluster-signing-"+signer+"-key-file"] = l.file("server/tls/" + authority + "-ca.key")
	}
	if l.runsOwnCloudManager() {
		flags["configure-cloud-routes"] = "false"
		flags["controllers"] += ",-service,-route,-cloud-node-lifecycle"
	}
	return flags
}

func (l List) runsOwnCloudManager() bool {
	return !l.Settings.HasNoCloudManager && l.Settings.CloudProvider == ""
}

func (l List) kubeletFlags() flagValues {
	flags := flagValues{"kubeconfig": l.file("agent/kubelet.kubeconfig"), "read-only-port": "0"}
	if l.runsOwnCloudManager() {
		flags["cloud-provider"] = "external"
	}
	return flags
}

func (l List) kubeletConfig() flagValues {
	flags := flagValues{
		"anonymous-auth": "false", "authentication-token-webhook": "true", "authorization-mode": "Webhook",
		"client-ca-file": l.file("agent/client-ca.crt"), "healthz-bind-address": "127.0.0.1",
		"tls-cert-file": l.file("agent/serving-kubelet.crt"), "tls-private-key-file": l.file("agent/serving-kubelet.key"),
		"cluster-domain": l.clusterDomain(), "cluster-dns": cmp.Or(l.Settings.ClusterDNS, "10.43.0.10"),
		"eviction-hard": "imagefs.available<5%,nodefs.available<5%", "eviction-minimum-reclaim": "imagefs.available=10%,nodefs.available=10%",
		"fail-swap-on": "false", "serialize-image-pulls": "false", "pod-manifest-path": l.file("agent/pod-manifests"),
	}
	if l.Settings.ProtectsKernel || l.usesCIS() {
		flags["protect-kernel-defaults"] = "true"
	}
	return flags
}
