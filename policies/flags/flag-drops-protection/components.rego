# The protections of the other components, and those that all share. lib/machines/flag_checks.rego says how to read a check.
package cattleguard.rules["flag-drops-protection"].components

_leaders := {"kube-controller-manager", "kube-cloud-controller-manager", "kube-scheduler"}

_kubernetes := _leaders | {"kube-apiserver", "kubelet", "kube-proxy"}

_loopback := `(https?://)?(127\.[\d.]+|localhost|\[?::1\]?)(:\d+)?`

_weak_cipher := `TLS_.*(_RC4_|_3DES_|_CBC_SHA256).*|TLS_RSA_.*_CBC_SHA`

_protective_gates := concat("|", [
	"UnauthenticatedHTTP2DOSMitigation", "KubeletFineGrainedAuthz", "ServiceAccountTokenNodeBindingValidation", "AuthorizeNodeWithSelectors",
	"ServiceAccountNodeAudienceRestriction", "PreventStaticPodAPIReferences", "TokenRequestServiceAccountUIDValidation",
	"ValidatingAdmissionPolicy", "AppArmor", "LegacyServiceAccountTokenCleanUp",
])

_protective_gate_off := $"({_protective_gates})=(?i:false)"

checks := [
	{
		"of": {"kubelet"}, "flags": {"anonymous-auth"}, "becomes": `true|1`,
		"severity": "warning", "control": "4.2.1", "summary": "the kubelet takes requests with no credentials",
		"harm": "anyone who reaches a node's port 10250 is let in as an anonymous user",
	},
	{
		"of": {"kubelet"}, "flags": {"authorization-mode"}, "becomes": `AlwaysAllow`,
		"severity": "error", "control": "4.2.2", "summary": "the kubelet authorizes every request",
		"harm": "whoever gets in can run commands in any of the node's pods",
	},
	{
		"of": {"kubelet"}, "flags": {"read-only-port"}, "becomes": `[1-9]\d*`,
		"severity": "warning", "control": "4.2.4", "summary": "the kubelet serves pod specs with no credentials",
		"harm": "anyone who reaches that port can read the node's pods, with their environment",
	},
	{
		"of": {"kubelet"}, "flags": {"streaming-connection-idle-timeout"}, "becomes": `(0+[hms]?)+`,
		"severity": "warning", "control": "4.2.5", "summary": "idle exec sessions never end",
		"harm": "an idle exec or port-forward session stays open for ever",
	},
	{
		"of": {"kubelet"}, "flags": {"make-iptables-util-chains"}, "becomes": `false|0`,
		"severity": "warning", "control": "4.2.6", "summary": "the kubelet's firewall chains go",
		"harm": "it no longer sets up its iptables chains, one of which guards the node's loopback ports",
	},
	{
		"of": {"kubelet"}, "flags": {"rotate-certificates"}, "becomes": `false|0`,
		"severity": "warning", "control": "4.2.10", "summary": "the kubelet does not renew its certificate",
		"harm": "it does not renew its client certificate while it runs",
	},
	{
		"of": {"kubelet"}, "flags": {"rotate-server-certificates"}, "was": `true|1`,
		"severity": "warning", "control": "4.2.11", "summary": "the kubelet does not renew its serving certificate",
		"harm": "it no longer renews its serving certificate while it runs",
	},
	{
		"of": {"kubelet"}, "flags": {"feature-gates"}, "gains": `RotateKubeletServerCertificate=(?i:false)`,
		"severity": "warning", "control": "4.2.11", "summary": "the kubelet does not renew its serving certificate",
		"harm": "it cannot renew its serving certificate",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"feature-gates"}, "gains": `RotateKubeletServerCertificate=(?i:false)`,
		"severity": "warning", "control": "1.3.6", "summary": "kubelets' serving certificates are not renewed",
		"harm": "the renewal of kubelets' serving certificates is switched off",
	},
	{
		"of": {"kubelet"}, "flags": {"pod-max-pids"}, "was": `[1-9]\d*`,
		"severity": "warning", "control": "4.2.13", "summary": "pods may start any number of processes",
		"harm": "one pod can use up a node's process ids",
	},
	{
		"of": {"kubelet"}, "flags": {"seccomp-default"}, "was": `true|1`,
		"severity": "warning", "control": "4.2.14", "summary": "pods lose the default seccomp profile",
		"harm": "containers that name no profile may make any system call",
	},
	{
		"of": {"kubelet"}, "flags": {"protect-kernel-defaults"}, "was": `true|1`,
		"severity": "warning", "summary": "the kubelet may change kernel settings",
		"harm": "it overwrites the node's kernel settings where they differ from its own",
	},
	{
		"of": {"kubelet"}, "flags": {"allowed-unsafe-sysctls"}, "gains": `.+`,
		"severity": "warning", "summary": "pods may set unsafe sysctls",
		"harm": "a pod can change kernel settings that affect the node's other pods",
	},
	{
		"of": {"kubelet"}, "flags": {"healthz-bind-address"}, "gains": `.+`, "except": _loopback,
		"severity": "warning", "summary": "the kubelet's health port opens to the network",
		"harm": "it answers on that address with no credentials",
	},
	{
		"of": {"kubelet"}, "flags": {"manifest-url"}, "becomes": `.+`,
		"severity": "warning", "summary": "the kubelet runs pods from a URL",
		"harm": "whoever controls that address runs pods on the nodes, past admission control",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"profiling"}, "becomes": `true|1`,
		"severity": "warning", "control": "1.3.2", "summary": "COMPONENT serves profiles",
		"harm": "it serves profiles, which show its internals and can be used to load it",
	},
	{
		"of": {"kube-scheduler"}, "flags": {"profiling"}, "becomes": `true|1`,
		"severity": "warning", "control": "1.4.1", "summary": "COMPONENT serves profiles",
		"harm": "it serves profiles, which show its internals and can be used to load it",
	},
	{
		"of": {"kube-proxy", "kube-cloud-controller-manager", "etcd"}, "flags": {"profiling", "enable-pprof"}, "becomes": `true|1`,
		"severity": "warning", "summary": "COMPONENT serves profiles",
		"harm": "it serves profiles, which show its internals and can be used to load it",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"terminated-pod-gc-threshold"}, "becomes": `0|-\d+`,
		"severity": "warning", "control": "1.3.1", "summary": "finished pods are never cleaned up",
		"harm": "finished pods pile up in etcd",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"use-service-account-credentials"}, "becomes": `false|0`,
		"severity": "warning", "control": "1.3.3", "summary": "all controllers share one identity",
		"harm": "the controllers lose their own roles, and run with the controller manager's identity",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"cluster-signing-duration"}, "above": "8760h", "unset": "8760h",
		"severity": "warning", "summary": "signs certificates for more than a year",
		"harm": "a certificate that leaks works for that long, and cannot be revoked",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"bind-address"}, "gains": `.+`, "except": _loopback,
		"severity": "warning", "control": "1.3.7", "summary": "COMPONENT listens on the network",
		"harm": "its health and metrics port can be reached from other machines",
	},
	{
		"of": {"kube-scheduler"}, "flags": {"bind-address"}, "gains": `.+`, "except": _loopback,
		"severity": "warning", "control": "1.4.2", "summary": "COMPONENT listens on the network",
		"harm": "its health and metrics port can be reached from other machines",
	},
	{
		"of": _leaders, "flags": {"authorization-always-allow-paths"}, "gains": `.+`, "except": `/(healthz|readyz|livez)`,
		"severity": "warning", "summary": "COMPONENT serves more with no credentials",
		"harm": "anyone who reaches its port can read those paths",
	},
	{
		"of": {"kube-proxy"}, "flags": {"metrics-bind-address"}, "gains": `.+`, "except": _loopback,
		"severity": "warning", "control": "4.3.1", "summary": "kube-proxy's metrics open to the network",
		"harm": "anyone who reaches a node can read them, with no credentials",
	},
	{
		"of": {"etcd"}, "flags": {"listen-metrics-urls"}, "gains": `http://.*`, "except": _loopback,
		"severity": "warning", "summary": "etcd's metrics open to the network",
		"harm": "anyone who reaches a server can read them, with no credentials",
	},
	{
		"of": {"etcd"}, "flags": {"listen-client-urls", "listen-client-http-urls", "advertise-client-urls"}, "gains": `http://.*`,
		"severity": "error", "control": "2.1", "summary": "etcd is served in clear",
		"harm": "whoever reaches that address can read and write every secret, with no certificate",
	},
	{
		"of": {"etcd"}, "flags": {"listen-peer-urls", "initial-advertise-peer-urls"}, "gains": `http://.*`,
		"severity": "error", "control": "2.4", "summary": "etcd's members talk in clear",
		"harm": "every secret crosses the network unencrypted, and anyone can pose as a member",
	},
	# These four land beside the TLS blocks of etcd's config file, and not in them, so they are no errors.
	{
		"of": {"etcd"}, "flags": {"client-cert-auth"}, "becomes": `false|0`,
		"severity": "warning", "control": "2.2", "summary": "etcd is told to ask clients for no certificate",
		"harm": "that asks for a weaker setting, though etcd still goes by the TLS settings that the distribution writes",
	},
	{
		"of": {"etcd"}, "flags": {"peer-client-cert-auth"}, "becomes": `false|0`,
		"severity": "warning", "control": "2.5", "summary": "etcd is told to ask members for no certificate",
		"harm": "that asks for a weaker setting, though etcd still goes by the TLS settings that the distribution writes",
	},
	{
		"of": {"etcd"}, "flags": {"auto-tls"}, "becomes": `true|1`,
		"severity": "warning", "control": "2.3", "summary": "etcd is told to sign its own certificate",
		"harm": "that asks for a weaker setting, though etcd still goes by the TLS settings that the distribution writes",
	},
	{
		"of": {"etcd"}, "flags": {"peer-auto-tls"}, "becomes": `true|1`,
		"severity": "warning", "control": "2.6", "summary": "etcd is told to sign its own peer certificate",
		"harm": "that asks for a weaker setting, though etcd still goes by the TLS settings that the distribution writes",
	},
	{
		"of": {"etcd"}, "flags": {"experimental-initial-corrupt-check", "strict-reconfig-check", "pre-vote"}, "becomes": `false|0`,
		"severity": "warning", "summary": "etcd loses a safety check",
		"harm": "etcd no longer makes that check, which guards its data or its quorum",
	},
	{
		"of": _kubernetes, "flags": {"tls-min-version"}, "becomes": `VersionTLS1[01]`,
		"severity": "warning", "summary": "COMPONENT accepts old TLS",
		"harm": "clients may connect with a TLS version that is no longer safe",
	},
	{
		"of": _kubernetes | {"etcd"}, "flags": {"tls-min-version"}, "was": `VersionTLS13|TLS1\.3`, "becomes": `|VersionTLS12|TLS1\.2`,
		"severity": "warning", "summary": "COMPONENT accepts TLS 1.2 again",
		"harm": "clients may connect with TLS 1.2, where they needed 1.3",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"tls-cipher-suites"}, "gains": _weak_cipher,
		"severity": "warning", "control": "1.2.29", "summary": "COMPONENT accepts a weak cipher",
		"harm": "connections may use a cipher with known weaknesses",
	},
	{
		"of": {"kubelet"}, "flags": {"tls-cipher-suites"}, "gains": _weak_cipher,
		"severity": "warning", "control": "4.2.12", "summary": "COMPONENT accepts a weak cipher",
		"harm": "connections may use a cipher with known weaknesses",
	},
	{
		"of": _leaders | {"etcd"}, "flags": {"tls-cipher-suites", "cipher-suites"}, "gains": _weak_cipher,
		"severity": "warning", "summary": "COMPONENT accepts a weak cipher",
		"harm": "connections may use a cipher with known weaknesses",
	},
	{
		"of": _kubernetes, "flags": {"authentication-token-webhook-cache-ttl", "authorization-webhook-cache-authorized-ttl"},
		"above": "30m", "unset": "5m",
		"severity": "warning", "summary": "COMPONENT is slow to see revoked access",
		"harm": "access that is revoked keeps working for that long",
	},
	{
		"of": _kubernetes, "flags": {"feature-gates"}, "gains": _protective_gate_off,
		"severity": "warning", "summary": "COMPONENT loses a protective feature",
		"harm": "the protection behind that gate is switched off",
	},
	{
		"of": _kubernetes, "flags": {"feature-gates"},
		"gains": `(AllowUnsafe\w+|AllowInsecure\w+|AllowDNSOnlyNodeCSR|UserNamespacesPodSecurityStandards)=(?i:true)`,
		"severity": "warning", "summary": "COMPONENT allows what is closed by default",
		"harm": "that gate allows something that Kubernetes refuses for safety",
	},
	{
		"of": _kubernetes, "flags": {"v"}, "above": "7", "unset": "0",
		"severity": "warning", "summary": "COMPONENT logs request bodies",
		"harm": "from level 8 the log holds the bodies of API requests, and fills the disk fast",
	},
]
