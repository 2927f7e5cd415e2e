# Edits that shut out people, workloads or nodes. lib/machines/flag_checks.rego says how to read a check.
package cattleguard.rules["flag-locks-out"].table

checks := [
	{
		"of": {"kube-apiserver"}, "flags": {"oidc-issuer-url"}, "beside": "oidc-issuer-url",
		"severity": "warning", "summary": "OIDC logins stop working",
		"harm": "the OIDC tokens that people use now are rejected",
		"fix": "Keep the flags until everybody has another way in. An authentication-config file can trust two issuers at once.",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"oidc-client-id"}, "beside": "oidc-issuer-url",
		"severity": "warning", "summary": "OIDC logins stop working",
		"harm": "the OIDC tokens that people use now are rejected",
		"fix": "Keep the old client until everybody has tokens for the new one.",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"oidc-username-claim"}, "beside": "oidc-issuer-url", "unset": "sub",
		"severity": "warning", "summary": "OIDC users get other names",
		"harm": "role bindings to the users' present names stop matching",
		"fix": "Add bindings for the new names first.",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"oidc-username-prefix"}, "beside": "oidc-issuer-url",
		"severity": "warning", "summary": "OIDC users get other names",
		"harm": "role bindings to the users' present names stop matching",
		"fix": "Add bindings for the new names first.",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"oidc-groups-claim", "oidc-groups-prefix"}, "beside": "oidc-groups-claim",
		"severity": "warning", "summary": "OIDC users lose their groups",
		"harm": "role bindings to their present groups stop matching",
		"fix": "Keep the flag, or add bindings for the new groups or for the users first.",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"oidc-ca-file"}, "becomes": ``,
		"severity": "warning", "summary": "may no longer trust its OIDC issuer",
		"harm": "OIDC logins fail, unless the system's CAs cover the issuer",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"oidc-required-claim"}, "gains": `.+`, "beside": "oidc-issuer-url",
		"severity": "warning", "summary": "rejects OIDC tokens without a claim",
		"harm": "whoever lacks that claim can no longer log in",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"oidc-signing-algs"}, "loses": `.+`, "unset": "RS256", "beside": "oidc-issuer-url",
		"severity": "warning", "summary": "rejects some OIDC tokens",
		"harm": "tokens that are signed that way are rejected",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"authentication-config", "authentication-token-webhook-config-file"}, "becomes": ``,
		"severity": "warning", "summary": "loses a way to log in",
		"harm": "whoever logs in through that file is rejected",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"authorization-config", "authorization-webhook-config-file", "authorization-policy-file"},
		"becomes": ``,
		"severity": "warning", "summary": "loses an authorizer",
		"harm": "what that file allowed or denied no longer applies",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"authorization-mode"}, "loses": `Node`, "unset": "Node,RBAC",
		"severity": "error", "control": "1.2.7", "summary": "nodes lose their permissions",
		"harm": "kubelets can no longer read their pods' secrets or report their status",
		"fix": "Keep Node and RBAC in the list.",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"authorization-mode"}, "loses": `RBAC`, "unset": "Node,RBAC",
		"severity": "error", "control": "1.2.8", "summary": "RBAC no longer applies",
		"harm": "no role grants anything, so Rancher's agent, the controllers and the users are refused",
		"fix": "Keep Node and RBAC in the list.",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"authorization-mode"}, "gains": `AlwaysDeny`,
		"severity": "warning", "summary": "refuses all but its admins",
		"harm": "requests that no earlier mode allows are refused",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"service-account-issuer"}, "loses": `.+`, "running": true,
		"severity": "error", "summary": "rejects the service account tokens in use",
		"harm": "every token from that issuer is rejected, until its pod gets a new one",
		"fix": "Write the flag twice: first with the new issuer, and then with the old one.",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"api-audiences"}, "loses": `.+`, "except": `rke2|k3s`, "running": true,
		"severity": "warning", "summary": "rejects the service account tokens in use",
		"harm": "tokens that were issued for that audience alone are rejected",
		"fix": "Keep the old audiences in the list, beside the new one.",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"service-account-key-file"}, "loses": `.+`, "running": true,
		"severity": "warning", "control": "1.2.22", "summary": "may reject the service account tokens in use",
		"harm": "tokens are rejected, unless the new files hold the old keys too",
		"fix": "Write the flag once for each key, the old one included.",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"service-account-signing-key-file"}, "running": true,
		"severity": "warning", "summary": "signs tokens with another key",
		"harm": "new tokens are rejected, unless service-account-key-file has that key too",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"service-account-private-key-file"}, "running": true,
		"severity": "warning", "control": "1.3.4", "summary": "signs tokens with another key",
		"harm": "new tokens are rejected, unless the API server has that key too",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"root-ca-file"},
		"severity": "warning", "control": "1.3.5", "summary": "gives pods another CA",
		"harm": "pods cannot reach the API server, unless that file holds the cluster's CA",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"client-ca-file"},
		"severity": "warning", "control": "1.2.25", "summary": "trusts another CA for clients",
		"harm": "nodes and controllers are rejected unless the file holds the cluster's CA, and any other CA in it can make admins",
	},
	{
		"of": {"kubelet"}, "flags": {"client-ca-file"},
		"severity": "warning", "control": "4.2.3", "summary": "the kubelet trusts another CA for clients",
		"harm": "logs and exec fail, unless the file holds the cluster's CA",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"requestheader-client-ca-file", "proxy-client-cert-file", "proxy-client-key-file"},
		"severity": "warning", "summary": "changes the certificates for extension servers",
		"harm": "extension servers such as metrics-server fail, unless the certificates match",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"kubelet-client-certificate", "kubelet-client-key"},
		"severity": "warning", "control": "1.2.4", "summary": "shows kubelets another certificate",
		"harm": "logs and exec fail, unless the kubelets trust it",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"etcd-certfile", "etcd-keyfile"},
		"severity": "warning", "control": "1.2.23", "summary": "shows etcd another certificate",
		"harm": "it cannot reach its data, unless etcd trusts that certificate",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"tls-cert-file", "tls-private-key-file"},
		"severity": "warning", "control": "1.2.24", "summary": "serves another certificate",
		"harm": "nodes and pods refuse it, unless the cluster's CA signed it",
	},
	{
		"of": {"kubelet"}, "flags": {"tls-cert-file", "tls-private-key-file"},
		"severity": "warning", "control": "4.2.9", "summary": "the kubelet serves another certificate",
		"harm": "logs and exec fail, unless the cluster's CA signed it",
	},
	{
		"of": {"kubelet"}, "flags": {"authentication-token-webhook"}, "becomes": `false|0`,
		"severity": "warning", "summary": "the kubelet takes no more tokens",
		"harm": "metrics-server and Prometheus, which use tokens, are rejected",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"enable-bootstrap-token-auth"}, "becomes": `false|0`,
		"severity": "warning", "summary": "takes no more bootstrap tokens",
		"harm": "nodes that join with such a token are rejected",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"enable-admission-plugins"}, "gains": `AlwaysDeny`,
		"severity": "error", "summary": "refuses every write",
		"harm": "nothing can be created, changed or deleted",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"allow-privileged"}, "becomes": `false|0`,
		"severity": "error", "summary": "refuses privileged pods",
		"harm": "the network and storage plugins, which are privileged, can start no new pods",
	},
]
