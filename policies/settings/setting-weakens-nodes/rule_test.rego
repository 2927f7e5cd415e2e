package cattleguard.rules["setting-weakens-nodes_test"]

import data.cattleguard.lib.settings_fixture as given

_selinux := given.global({"selinux": true})

cases["SELinux goes off"] := {"input": given.rke2({"selinux": true}, {"selinux": false}), "want": [["warning", "switches off selinux"]]}

cases["the line for SELinux goes"] := {"input": given.k3s({"selinux": "true"}, {}), "want": [["warning", "switches off selinux"]]}

cases["a selector switches SELinux off for workers"] := {
	"input": given.update(given.rke2_version, _selinux, object.union(_selinux, given.selected("worker", {"selinux": false}))),
	"want": [["warning", "switches off selinux"]],
}

cases["SELinux moves to a selector for every machine"] := {
	"input": given.update(given.rke2_version, _selinux, {"machine_selector_config": [{"config": "selinux: true"}]}),
	"want": [],
}

cases["SELinux comes on"] := {"input": given.rke2({}, {"selinux": true}), "want": []}

cases["a new value is not known"] := {"input": given.rke2({"selinux": true}, {"selinux": "(unknown)"}), "want": []}

cases["a new cluster spells out defaults"] := {
	"input": given.new_rke2({"selinux": false, "protect-kernel-defaults": false, "enable-pprof": false}),
	"want": [],
}

cases["kernel defaults are unprotected"] := {
	"input": given.rke2({"protect-kernel-defaults": true}, {}),
	"want": [["warning", "kernel settings"]],
}

cases["the CIS profile still protects them"] := {
	"input": given.rke2({"profile": "cis", "protect-kernel-defaults": true}, {"profile": "cis"}),
	"want": [],
}

cases["the certificate takes any name"] := {"input": given.rke2({}, {"tls-san-security": false}), "want": [["warning", "any client"]]}

cases["the line for a default goes"] := {"input": given.rke2({"tls-san-security": true}, {}), "want": []}

cases["profiling comes on"] := {"input": given.new_rke2({"enable-pprof": true}), "want": [["warning", "switches on enable-pprof"]]}

cases["metrics are exposed"] := {"input": given.rke2({}, {"etcd-expose-metrics": true}), "want": [["warning", "2381"]]}

cases["metrics are closed"] := {"input": given.rke2({"etcd-expose-metrics": true}, {"etcd-expose-metrics": false}), "want": []}

cases["a new cluster serves metrics"] := {"input": given.new_rke2({"etcd-expose-metrics": true}), "want": []}

cases["the kubeconfig opens"] := {
	"input": given.listing(["write-kubeconfig-mode"], given.rke2({}, {"write-kubeconfig-mode": "0644"})),
	"want": [["warning", "every user"]],
}

cases["the release may pass the mode on"] := {
	"input": given.k3s({}, {"write-kubeconfig-mode": "644"}),
	"want": [["warning", "Only some releases"]],
}

cases["the release drops the mode"] := {"input": given.listing([], given.rke2({}, {"write-kubeconfig-mode": "0644"})), "want": []}

cases["the mode is a number, which Rancher drops"] := {"input": given.rke2({}, {"write-kubeconfig-mode": 644}), "want": []}

cases["only root's group may read"] := {"input": given.rke2({}, {"write-kubeconfig-mode": "0640"}), "want": []}

cases["another group may read"] := {
	"input": given.rke2({}, {"write-kubeconfig-mode": "0640", "write-kubeconfig-group": "ops"}),
	"want": [["warning", "group ops"]],
}

cases["the kubeconfig narrows to a group"] := {
	"input": given.rke2({"write-kubeconfig-mode": "0644"}, {"write-kubeconfig-mode": "0640", "write-kubeconfig-group": "ops"}),
	"want": [],
}

cases["the host's root is mounted"] := {
	"input": given.rke2({}, {"etcd-extra-mount": ["/:/host"]}),
	"want": [["warning", "etcd mounts the host's /"]],
}

cases["the runtime's socket is mounted"] := {
	"input": given.rke2({}, {"kube-proxy-extra-mount": "/run/k3s/containerd/containerd.sock:/s"}),
	"want": [["warning", "containerd.sock"]],
}

cases["a folder of logs is mounted"] := {
	"input": given.rke2({}, {"kube-apiserver-extra-mount": ["/var/log/audit:/var/log/audit"]}),
	"want": [],
}

cases["K3s has no static pods"] := {"input": given.k3s({}, {"etcd-extra-mount": ["/:/host"]}), "want": []}

_on_workers(config) := object.union({"machine_pools": [{"name": "w", "worker_role": true}]}, given.selected("worker", config))

cases["only workers lose the CIS profile"] := {
	"input": given.update(given.rke2_version, _on_workers({"profile": "cis"}), _on_workers({})),
	"want": [["warning", "some nodes lose"]],
}

cases["another rule reports the whole profile"] := {
	"input": given.rke2({"profile": "cis", "protect-kernel-defaults": true}, {}),
	"want": [],
}

cases["the etcd profile goes"] := {"input": given.rke2({"profile": "etcd"}, {}), "want": [["warning", "runs as root"]]}
