package cattleguard.rules["flag-drops-protection_test"]

import data.cattleguard.lib.flag_fixture

cases["a kubelet opens its read-only port"] := {
	"input": flag_fixture.edit("kubelet", [], ["read-only-port=10255"]),
	"want": [["warning", "read-only-port is set to 10255", "4.2.4"]],
}

cases["a kubelet lets anyone do anything"] := {
	"input": flag_fixture.edit("kubelet", [], ["anonymous-auth=1", "authorization-mode=AlwaysAllow"]),
	"want": [["warning", "4.2.1"], ["error", "4.2.2"]],
}

cases["a weak flag was there before"] := {
	"input": flag_fixture.edit("kubelet", ["read-only-port=10255"], ["read-only-port=10255", "v=2"]),
	"want": [],
}

cases["a flag goes that the distribution sets too"] := {
	"input": flag_fixture.edit("kubelet", ["anonymous-auth=false", "read-only-port=0"], []),
	"want": [],
}

cases["a flag goes whose default is weaker"] := {
	"input": flag_fixture.edit("kubelet", ["seccomp-default=true"], []),
	"want": [["warning", "seccomp-default is removed"]],
}

cases["a selector hides a protection"] := {
	"input": flag_fixture.selector("kubelet", ["pod-max-pids=4096"], ["v=2"]),
	"want": [["warning", "pod-max-pids is removed", "Repeat the global flags"]],
}

cases["a selector repeats a protection"] := {
	"input": flag_fixture.selector("kubelet", ["pod-max-pids=4096"], ["pod-max-pids=4096", "v=2"]),
	"want": [],
}

cases["an item is not known until apply"] := {
	"input": flag_fixture.edit("kubelet", ["seccomp-default=true"], ["(unknown)"]),
	"want": [],
}

cases["a value is not known until apply"] := {
	"input": flag_fixture.edit("kubelet", ["pod-max-pids=4096"], ["pod-max-pids=(unknown)"]),
	"want": [],
}

cases["the audit log is kept shorter"] := {
	"input": flag_fixture.edit("kube-apiserver", ["audit-log-maxage=90"], ["audit-log-maxage=7"]),
	"want": [["warning", "1.2.17"]],
}

cases["the audit log is kept longer, or for ever"] := {
	"input": flag_fixture.edit(
		"kube-apiserver",
		["audit-log-maxage=7", "audit-log-maxbackup=5"],
		["audit-log-maxage=14", "audit-log-maxbackup=0"],
	),
	"want": [],
}

cases["the audit log goes with its policy"] := {
	"input": flag_fixture.edit("kube-apiserver", ["audit-log-path=/var/log/a.log", "audit-policy-file=/etc/a.yaml"], []),
	"want": [],
}

cases["the audit log loses its path"] := {
	"input": flag_fixture.edit("kube-apiserver", ["audit-log-path=/var/log/a.log"], []),
	"want": [["warning", "1.2.16"]],
}

cases["a weak cipher joins"] := {
	"input": flag_fixture.edit(
		"kube-apiserver",
		[],
		["tls-cipher-suites=TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256,TLS_RSA_WITH_RC4_128_SHA"],
	),
	"want": [["warning", "gains TLS_RSA_WITH_RC4_128_SHA:"]],
}

cases["a list replaces K3s's NodeRestriction"] := {
	"input": flag_fixture.edit_k3s("kube-apiserver", [], ["enable-admission-plugins=AlwaysPullImages"]),
	"want": [["warning", "1.2.14"]],
}

cases["a list adds to K3s's NodeRestriction"] := {
	"input": flag_fixture.edit_k3s("kube-apiserver", [], ["enable-admission-plugins+=AlwaysPullImages"]),
	"want": [],
}

cases["the encryption config is replaced"] := {
	"input": flag_fixture.edit("kube-apiserver", [], ["encryption-provider-config=/etc/a.yaml"]),
	"want": [["error", "1.2.27"]],
}

cases["K3s gets its first encryption config"] := {
	"input": flag_fixture.edit_k3s("kube-apiserver", [], ["encryption-provider-config=/etc/a.yaml"]),
	"want": [],
}

cases["tokens may live longer"] := {
	"input": flag_fixture.edit(
		"kube-apiserver",
		["service-account-max-token-expiration=2h"],
		["service-account-max-token-expiration=48h"],
	),
	"want": [["warning", "live longer"]],
}

cases["an address holds a password"] := {
	"input": flag_fixture.edit("kube-apiserver", [], ["etcd-servers=http://root:pw@etcd:2379"]),
	"want": [["error", "gains http://etcd:2379"]],
}

cases["etcd is served in clear"] := {
	"input": flag_fixture.edit("etcd", [], ["listen-client-urls=http://0.0.0.0:2379"]),
	"want": [["error", "control 2.1 "]],
}

cases["etcd is told to drop client certificates"] := {
	"input": flag_fixture.edit("etcd", [], ["client-cert-auth=false"]),
	"want": [["warning", "control 2.2 "]],
}

cases["a cluster that exists lets anonymous requests in"] := {
	"input": flag_fixture.edit("kube-apiserver", [], ["anonymous-auth=true"]),
	"want": [],
}

cases["a new cluster lets anonymous requests in"] := {
	"input": flag_fixture.new_cluster("kube-apiserver", ["anonymous-auth=true"]),
	"want": [["error", "1.2.1 "]],
}

cases["a new cluster is hardened"] := {
	"input": flag_fixture.new_cluster("kube-apiserver", ["anonymous-auth=false", "profiling=false", "audit-log-maxage=30"]),
	"want": [],
}
