package cattleguard.rules["flag-disrupts_test"]

import data.cattleguard.lib.flag_fixture

cases["a controller is switched off"] := {
	"input": flag_fixture.edit("kube-controller-manager", [], ["controllers=*,-deployment"]),
	"want": [["warning", "gains -deployment"]],
}

cases["a list of controllers lacks the star"] := {
	"input": flag_fixture.edit("kube-controller-manager", [], ["controllers=tokencleaner"]),
	"want": [["error", "loses *"]],
}

cases["a spare controller is switched off"] := {
	"input": flag_fixture.edit("kube-controller-manager", [], ["controllers=*,tokencleaner,-bootstrapsigner"]),
	"want": [],
}

cases["a stable API is switched off"] := {
	"input": flag_fixture.edit("kube-apiserver", [], ["runtime-config=batch/v1=false"]),
	"want": [["error", "batch/v1=false"]],
}

cases["an alpha API is switched off"] := {
	"input": flag_fixture.edit("kube-apiserver", [], ["runtime-config=api/alpha=false"]),
	"want": [],
}

cases["the CPU manager policy changes"] := {
	"input": flag_fixture.edit("kubelet", [], ["cpu-manager-policy=static"]),
	"want": [["warning", "cpu_manager_state"]],
}

cases["a new cluster has a CPU manager policy"] := {
	"input": flag_fixture.new_cluster("kubelet", ["cpu-manager-policy=static"]),
	"want": [],
}

cases["the cluster's own DNS server is written out"] := {
	"input": flag_fixture.edit("kubelet", [], ["cluster-dns=10.43.0.10"]),
	"want": [],
}

cases["a node has room for few pods"] := {
	"input": flag_fixture.edit("kubelet", [], ["max-pods=10"]),
	"want": [["warning", "max-pods is set to 10"]],
}

cases["a low limit rises"] := {
	"input": flag_fixture.edit("kubelet", ["max-pods=10"], ["max-pods=20"]),
	"want": [],
}

cases["a threshold leaves little"] := {
	"input": flag_fixture.edit("kubelet", [], ["eviction-hard=memory.available<90%,nodefs.available<10%"]),
	"want": [["warning", "gains memory.available<90%:"]],
}

cases["a list of thresholds forgets the disk"] := {
	"input": flag_fixture.edit("kubelet", [], ["eviction-hard=memory.available<500Mi"]),
	"want": [["warning", "guards the disk"]],
}

cases["the quota falls back to its default"] := {
	"input": flag_fixture.edit("etcd", ["quota-backend-bytes=8589934592"], []),
	"want": [["warning", "quota is lowered"]],
}

cases["a value is no number"] := {
	"input": flag_fixture.edit("etcd", [], ["quota-backend-bytes=8Gi"]),
	"want": [],
}

cases["etcd is forced into a new cluster"] := {
	"input": flag_fixture.edit("etcd", [], ["force-new-cluster=true"]),
	"want": [["error", "drops its other members"]],
}
