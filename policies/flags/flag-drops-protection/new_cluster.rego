# What admission-weakened finds on a cluster that exists. lib/machines/flag_checks.rego says how to read a check.
package cattleguard.rules["flag-drops-protection"].new_cluster

checks := [
	{
		"of": {"kube-apiserver"}, "flags": {"anonymous-auth"}, "becomes": `true|1`,
		"severity": "error", "control": "1.2.1", "summary": "takes requests with no credentials",
		"harm": "anyone who reaches the API is let in as an anonymous user",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"authorization-mode"}, "gains": `AlwaysAllow`,
		"severity": "error", "control": "1.2.6", "summary": "authorizes every request",
		"harm": "whoever gets in can do anything",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"disable-admission-plugins"},
		"gains": `.+`, "except": `Always(Admit|Deny)|Default(Storage|Ingress)Class`,
		"severity": "error", "summary": "lacks a default admission plugin",
		"harm": "what those plugins check or set is no longer checked or set",
	},
]
