# The API server's protections. lib/machines/flag_checks.rego says how to read a check.
package cattleguard.rules["flag-drops-protection"].apiserver

checks := [
	{
		"of": {"kube-apiserver"}, "flags": {"token-auth-file"}, "becomes": `.+`,
		"severity": "error", "control": "1.2.2", "summary": "accepts static tokens from a file",
		"harm": "whoever has a token from that file gets in, and no such token expires",
		"fix": "Take the flag out, and use Rancher's tokens or OIDC.",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"kubelet-certificate-authority"}, "becomes": ``, "unset": "own",
		"severity": "error", "control": "1.2.5", "summary": "no longer checks who a kubelet is",
		"harm": "it sends its credentials to whatever answers at a node's address",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"enable-admission-plugins"}, "loses": `NodeRestriction`, "unset": "NodeRestriction",
		"severity": "warning", "control": "1.2.14", "summary": "loses the NodeRestriction admission plugin",
		"harm": "a list of your own replaces the distribution's, so a kubelet can then edit other nodes and their pods",
		"fix": "Add NodeRestriction to the list.",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"enable-admission-plugins"}, "gains": `AlwaysAdmit`,
		"severity": "warning", "control": "1.2.10", "summary": "enables the AlwaysAdmit admission plugin",
		"harm": "that plugin checks nothing, and the benchmark forbids it",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"enable-admission-plugins"}, "gains": `NamespaceAutoProvision`,
		"severity": "warning", "summary": "creates namespaces on demand",
		"harm": "whoever may create an object can make a namespace, outside any project",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"authorization-mode"}, "gains": `ABAC`,
		"severity": "warning", "summary": "takes permissions from an ABAC file",
		"harm": "that file grants access that neither RBAC nor Rancher shows",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"profiling"}, "becomes": `true|1`,
		"severity": "warning", "control": "1.2.15", "summary": "COMPONENT serves profiles",
		"harm": "it serves profiles, which show its internals and can be used to load it",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"audit-log-path"}, "becomes": `|/dev/null`,
		"severity": "warning", "control": "1.2.16", "summary": "writes no audit log",
		"harm": "requests are no longer recorded in a file",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"audit-log-maxage"}, "falls": true, "unset": "30",
		"severity": "warning", "control": "1.2.17", "summary": "keeps its audit log for fewer days",
		"harm": "older audit records are deleted sooner",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"audit-log-maxbackup"}, "falls": true, "unset": "10",
		"severity": "warning", "control": "1.2.18", "summary": "keeps fewer audit log files",
		"harm": "older audit records are deleted sooner",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"audit-log-maxsize"}, "falls": true, "unset": "100",
		"severity": "warning", "control": "1.2.19", "summary": "keeps smaller audit log files",
		"harm": "the files that are kept hold fewer audit records",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"audit-webhook-config-file"}, "becomes": ``,
		"severity": "warning", "summary": "sends no more audit records to its webhook",
		"harm": "the collector gets no more audit records",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"audit-log-mode", "audit-webhook-mode"}, "was": `blocking-strict`,
		"severity": "warning", "summary": "serves requests that it cannot audit",
		"harm": "a request now goes through even if its audit record is lost",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"request-timeout"}, "above": "10m", "unset": "1m",
		"severity": "warning", "control": "1.2.20", "summary": "lets requests run for very long",
		"harm": "slow clients can hold its connections until none are left",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"service-account-lookup"}, "becomes": `false|0`,
		"severity": "warning", "control": "1.2.21", "summary": "accepts deleted service account tokens",
		"harm": "a token keeps working after its secret has been deleted",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"etcd-servers"}, "gains": `http://.*`,
		"severity": "error", "control": "1.2.23", "summary": "talks to etcd in clear",
		"harm": "every secret crosses the network unencrypted",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"etcd-cafile"}, "becomes": ``, "unset": "own",
		"severity": "error", "control": "1.2.26", "summary": "no longer checks who etcd is",
		"harm": "it has no CA for etcd's certificate",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"encryption-provider-config"}, "replaced": true,
		"severity": "error", "control": "1.2.27", "summary": "loses its encryption config",
		"harm": "secrets that were encrypted with the old keys cannot be read, unless the new config has those keys too",
		"fix": "Keep the old keys until every secret has been rewritten with the new ones.",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"service-account-extend-token-expiration"}, "was": `false|0`,
		"severity": "warning", "control": "1.2.30", "summary": "extends pods' tokens to a year",
		"harm": "a token that leaks from a pod works for up to a year",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"service-account-max-token-expiration"},
		"above": "1h", "beside": "service-account-max-token-expiration",
		"severity": "warning", "summary": "issues tokens that live longer",
		"harm": "a service account token that leaks works for longer",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"service-account-max-token-expiration"},
		"becomes": `|0[hms]?`, "beside": "service-account-max-token-expiration",
		"severity": "warning", "summary": "issues tokens with no limit on their life",
		"harm": "a service account token can be requested for any length of time",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"service-account-max-token-expiration"}, "was": ``, "above": "8760h",
		"severity": "warning", "summary": "issues tokens that live for years",
		"harm": "a service account token that leaks can work for more than a year",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"oidc-required-claim"}, "loses": `.+`,
		"severity": "warning", "summary": "accepts more OIDC tokens",
		"harm": "tokens without that claim are accepted",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"requestheader-allowed-names"}, "becomes": ``, "unset": "own",
		"severity": "error", "summary": "trusts more proxies to name the user",
		"harm": "any certificate from the proxies' CA can claim to be any user",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"cors-allowed-origins"}, "gains": `\^?(https?\??://|//)?\.[*+]\$?|\*`,
		"severity": "warning", "summary": "takes requests from any web page",
		"harm": "a page on any site can call the API from a user's browser",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"enable-priority-and-fairness"}, "becomes": `false|0`,
		"severity": "warning", "summary": "no longer shares its capacity fairly",
		"harm": "one busy client can starve the controllers and the nodes",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"aggregator-reject-forwarding-redirect"}, "becomes": `false|0`,
		"severity": "warning", "summary": "follows extension servers' redirects",
		"harm": "an extension server can send clients, with their credentials, anywhere",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"enable-logs-handler"}, "becomes": `true|1`,
		"severity": "warning", "summary": "serves the servers' log files",
		"harm": "it serves the files in /var/log",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"runtime-config"}, "gains": `api/(all|alpha)(=true)?`,
		"severity": "warning", "summary": "serves every alpha API",
		"harm": "unfinished APIs are served, and their objects may not survive an upgrade",
	},
]
