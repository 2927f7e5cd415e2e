# The keys of the bundled charts that hold a safeguard. lib/charts/chart_edits.rego says how to read a row.
package cattleguard.rules["chart-values-weaken"].keys

table := {
	"rancher-vsphere-cpi": _vsphere,
	"rancher-vsphere-csi": _vsphere,
	"rke2-calico": _calico,
	"rke2-canal": array.concat(_flannel, _canal),
	"rke2-cilium": _cilium,
	"rke2-flannel": _flannel,
	"rke2-ingress-nginx": _nginx,
	"rke2-traefik": _traefik,
	"traefik": _traefik,
}

_unencrypted := {
	"severity": "error", "summary": "loses the encryption of its pod network",
	"so": "Traffic between pods on different nodes then crosses the network unencrypted",
}

_unenforced := {
	"severity": "error", "summary": "no longer enforces network policies",
	"so": "Network policies then block nothing, and that includes those that isolate projects",
}

_node_reachable := {
	"severity": "warning", "summary": "lets pods reach their node",
	"so": "Pods can then reach any port of the node that they run on",
}

_cilium := [
	object.union(_unencrypted, {"key": "encryption.enabled", "unset": "false", "becomes": "false"}),
	object.union(_unenforced, {"key": "policyEnforcementMode", "unset": "default", "becomes": "never"}),
	object.union(_unenforced, {"key": "policyAuditMode", "unset": "false", "becomes": "true"}),
	object.union(_unenforced, {"key": "k8sNetworkPolicy.enabled", "unset": "true", "becomes": "false"}),
	{
		"key": "policyEnforcementMode", "unset": "default", "was": "always", "becomes": "default",
		"severity": "error", "summary": "no longer denies traffic by default",
		"so": "A pod that no network policy selects is then open to all traffic",
	},
	{
		"key": "hostFirewall.enabled", "unset": "false", "becomes": "false",
		"severity": "error", "summary": "loses its host firewall",
		"so": "The policies that protect the nodes then block nothing",
	},
	{
		"key": "encryption.nodeEncryption", "unset": "false", "becomes": "false", "while": {"encryption.enabled": "true"},
		"severity": "warning", "summary": "no longer encrypts the nodes' own traffic",
		"so": "Only the traffic between pods stays encrypted",
	},
	{
		"key": "encryption.strictMode.enabled", "unset": "false", "becomes": "false", "while": {"encryption.enabled": "true"},
		"unless": {"encryption.strictMode.egress.enabled": "true"},
		"severity": "warning", "summary": "may send pod traffic unencrypted",
		"so": "Traffic to a pod that Cilium does not know yet then leaves the node unencrypted",
	},
	{
		"key": "daemon.enableSourceIPVerification", "unset": "true", "becomes": "false",
		"severity": "warning", "summary": "lets pods forge their address",
		"so": "A pod can then send packets from an address that is not its own",
	},
	{
		"key": "hubble.tls.enabled", "unset": "true", "becomes": "false", "unless": {"hubble.enabled": "false|"},
		"severity": "warning", "summary": "serves its network flows without TLS",
		"so": "Anyone who can reach a node can then read the cluster's network flows from Hubble",
	},
]

_calico := [
	object.union(_unencrypted, {"key": "felixConfiguration.wireguardEnabled", "unset": "false", "becomes": "false"}),
	object.union(_unencrypted, {"key": "felixConfiguration.wireguardEnabledV6", "unset": "false", "becomes": "false"}),
	object.union(_node_reachable, {"key": "felixConfiguration.defaultEndpointToHostAction", "unset": "Drop", "becomes": "Accept"}),
]

_flannel := [object.union(_unencrypted, {"key": "flannel.backend", "unset": "vxlan", "was": "wireguard", "becomes": "vxlan|host-gw|udp"})]

_canal := [object.union(_node_reachable, {"key": "calico.felixDefaultEndpointToHostAction", "unset": "ACCEPT", "becomes": "ACCEPT"})]

_snippets := {
	"severity": "warning", "summary": "lets any Ingress add its own nginx configuration",
	"so": "Whoever may create an Ingress can then run code in the controller, which can read every secret of the cluster",
}

_unchecked_ingresses := {
	"severity": "warning", "summary": "no longer checks Ingresses before nginx loads them",
	"so": "One faulty or hostile Ingress can then spoil the configuration of all the others",
}

_any_address := {
	"severity": "warning", "summary": "opens its ingress to every address",
	"so": "Clients from any address then reach the cluster's Ingresses",
}

_nginx := [
	object.union(_snippets, {"key": "controller.allowSnippetAnnotations", "unset": "false", "becomes": "true"}),
	object.union(_snippets, {"key": "controller.config.allow-snippet-annotations", "unset": "false", "becomes": "true"}),
	object.union(_unchecked_ingresses, {"key": "controller.admissionWebhooks.enabled", "unset": "true", "becomes": "false"}),
	object.union(_unchecked_ingresses, {"key": "controller.admissionWebhooks.failurePolicy", "unset": "Fail", "becomes": "Ignore"}),
	object.union(_unchecked_ingresses, {"key": "controller.enableAnnotationValidations", "unset": "true", "becomes": "false"}),
	object.union(_any_address, {"key": "controller.config.whitelist-source-range", "becomes": ""}),
	object.union(_any_address, {
		"key": "controller.service.loadBalancerSourceRanges", "was": `.+`, "becomes": `|.*"0\.0\.0\.0/0".*`,
		"while": {"controller.service.enabled": "true"},
	}),
	{
		"key": "controller.config.annotations-risk-level", "unset": "High", "becomes": "Critical",
		"severity": "warning", "summary": "accepts the riskiest annotations on Ingresses",
		"so": "Those include snippets, with which the author of an Ingress can run code in the controller",
	},
	{
		"key": "controller.config.enable-modsecurity", "unset": "false", "becomes": "false",
		"severity": "warning", "summary": "loses its web application firewall",
		"so": "ModSecurity then no longer inspects requests",
	},
	{
		"key": "controller.config.ssl-redirect", "unset": "true", "becomes": "false",
		"severity": "warning", "summary": "no longer redirects HTTP to HTTPS",
		"so": "An Ingress that has a certificate then answers over plain HTTP too",
	},
	{
		"key": "controller.config.ssl-protocols", "was": `(TLSv1\.[23] ?)*`, "becomes": `(.* )?(SSLv\d|TLSv1|TLSv1\.1)( .*)?`,
		"severity": "warning", "summary": "accepts outdated versions of TLS",
		"so": "Clients can then connect with a protocol that is known to be weak",
	},
	{
		"key": "controller.hostNetwork", "unset": "false", "becomes": "true",
		"severity": "warning", "summary": "runs its ingress controller in the nodes' network",
		"so": "The controller's webhook and status ports then open on every node, and network policies no longer apply to it",
	},
]

_open_api := {
	"severity": "warning", "summary": "serves Traefik's API and dashboard without a login",
	"so": "Anyone who can reach that port can then read every route of the cluster",
}

_any_client_trusted := {
	"severity": "warning", "summary": "believes the address that any client claims",
	"so": "A client can then forge its address, and pass an allow list",
}

_traefik := [
	object.union(_open_api, {"key": "api.insecure", "unset": "false", "becomes": "true"}),
	object.union(_any_client_trusted, {"key": "ports.web.forwardedHeaders.insecure", "unset": "false", "becomes": "true"}),
	object.union(_any_client_trusted, {"key": "ports.websecure.forwardedHeaders.insecure", "unset": "false", "becomes": "true"}),
	object.union(_any_client_trusted, {"key": "ports.web.proxyProtocol.insecure", "unset": "false", "becomes": "true"}),
	object.union(_any_client_trusted, {"key": "ports.websecure.proxyProtocol.insecure", "unset": "false", "becomes": "true"}),
	{
		"key": "providers.kubernetesCRD.allowCrossNamespace", "unset": "false", "becomes": "true",
		"severity": "warning", "summary": "lets routes cross namespaces",
		"so": "A route in one namespace can then publish a service of any other",
	},
]

_vsphere := [{
	"key": "vCenter.insecureFlag", "unset": "true", "spellings": {"0": "false", "1": "true"}, "becomes": "true",
	"while": {"vCenter.host": ".+"},
	"severity": "warning", "summary": "no longer checks vCenter's certificate",
	"so": "Whoever can intercept that connection then gets the vCenter password",
}]
