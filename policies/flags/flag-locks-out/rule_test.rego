package cattleguard.rules["flag-locks-out_test"]

import data.cattleguard.lib.flag_fixture

cases["a groups claim goes"] := {
	"input": flag_fixture.edit(
		"kube-apiserver",
		["oidc-issuer-url=https://id.example.test", "oidc-client-id=k8s", "oidc-groups-claim=groups"],
		["oidc-issuer-url=https://id.example.test", "oidc-client-id=k8s"],
	),
	"want": [["warning", "oidc-groups-claim is removed"]],
}

cases["OIDC goes altogether"] := {
	"input": flag_fixture.edit(
		"kube-apiserver",
		["oidc-issuer-url=https://id.example.test", "oidc-client-id=k8s", "oidc-groups-claim=groups"],
		[],
	),
	"want": [["warning", "OIDC logins stop"]],
}

cases["OIDC is set up"] := {
	"input": flag_fixture.edit(
		"kube-apiserver",
		[],
		["oidc-issuer-url=https://id.example.test", "oidc-client-id=k8s", "oidc-groups-claim=groups"],
	),
	"want": [],
}

cases["the default claim is written out"] := {
	"input": flag_fixture.edit(
		"kube-apiserver",
		["oidc-issuer-url=https://id.example.test", "oidc-client-id=k8s"],
		["oidc-issuer-url=https://id.example.test", "oidc-client-id=k8s", "oidc-username-claim=sub"],
	),
	"want": [],
}

cases["RBAC goes"] := {
	"input": flag_fixture.edit("kube-apiserver", [], ["authorization-mode=Node"]),
	"want": [["error", "loses RBAC", "1.2.8"]],
}

cases["AlwaysAllow takes over"] := {
	"input": flag_fixture.edit("kube-apiserver", [], ["authorization-mode=AlwaysAllow"]),
	"want": [],
}

cases["a new cluster lacks Node"] := {
	"input": flag_fixture.new_cluster("kube-apiserver", ["authorization-mode=RBAC"]),
	"want": [["error", "loses Node"]],
}

cases["the first issuer replaces the distribution's"] := {
	"input": flag_fixture.edit("kube-apiserver", [], ["service-account-issuer=https://a.test"]),
	"want": [["error", "kubernetes.default.svc"]],
}

cases["an issuer is added beside the old one"] := {
	"input": flag_fixture.edit(
		"kube-apiserver",
		["service-account-issuer=https://a.test"],
		["service-account-issuer=https://b.test", "service-account-issuer=https://a.test"],
	),
	"want": [],
}

cases["a new cluster names its issuer"] := {
	"input": flag_fixture.new_cluster("kube-apiserver", ["service-account-issuer=https://a.test"]),
	"want": [],
}

cases["the client CA is replaced"] := {
	"input": flag_fixture.edit("kube-apiserver", [], ["client-ca-file=/etc/ca.crt"]),
	"want": [["warning", "1.2.25"]],
}
