package cattleguard.rules["setting-disrupts_test"]

import data.cattleguard.lib.settings_fixture as given

_name := {"tls-san": ["a.test"]}

_harvester := {"cloud-provider-name": "harvester"}

cases["a name leaves the certificate"] := {
	"input": given.rke2({"tls-san": ["a.test", "b.test"]}, {"tls-san": ["b.test"]}),
	"want": [["warning", "loses a.test"]],
}

cases["names are added and shuffled"] := {
	"input": given.rke2({"tls-san": "a.test,b.test"}, {"tls-san": ["c.test", "b.test", "a.test"]}),
	"want": [],
}

cases["a name is not known yet"] := {"input": given.rke2({"tls-san": ["a.test"]}, {"tls-san": ["(unknown)"]}), "want": []}

cases["the names move to the control plane's selector"] := {
	"input": given.update(given.rke2_version, given.global(_name), object.union(given.global({}), given.selected("control-plane", _name))),
	"want": [],
}

cases["the node ports narrow"] := {
	"input": given.k3s({}, {"service-node-port-range": "30000-30100"}),
	"want": [["warning", "30000-32767 to 30000-30100"]],
}

cases["a wide range of ports goes"] := {
	"input": given.rke2({"service-node-port-range": "20000-32767"}, {}),
	"want": [["warning", "narrow to 30000-32767"]],
}

cases["the node ports widen"] := {"input": given.rke2({}, {"service-node-port-range": "20000+20000"}), "want": []}

cases["the registry changes"] := {
	"input": given.rke2({}, {"system-default-registry": "r.test"}),
	"want": [["warning", "from the default to r.test"]],
}

cases["an empty registry goes"] := {"input": given.rke2({"system-default-registry": ""}, {}), "want": []}

cases["an image changes"] := {
	"input": given.rke2({"runtime-image": "a:1"}, {"runtime-image": "a:2"}),
	"want": [["warning", "cannot be pulled"]],
}

cases["K3s moves to Docker"] := {"input": given.k3s({}, {"docker": true}), "want": [["warning", "starts no pods"]]}

cases["the default snapshotter is written out"] := {"input": given.k3s({}, {"snapshotter": "overlayfs"}), "want": []}

cases["the datastore changes"] := {
	"input": given.k3s({}, {"datastore-endpoint": "(sensitive:1)"}),
	"want": [["error", "another datastore"]],
}

cases["the network plugin is disabled"] := {"input": given.rke2({}, {"disable": ["rke2-calico"]}), "want": [["error", "network plugin"]]}

cases["a plugin that it does not use is disabled"] := {"input": given.rke2({}, {"disable": ["rke2-canal"]}), "want": []}

cases["another rule reports CoreDNS"] := {"input": given.rke2({}, {"disable": ["rke2-coredns"]}), "want": []}

cases["the storage driver is disabled"] := {
	"input": given.rke2(_harvester, object.union(_harvester, {"disable": "harvester-csi-driver"})),
	"want": [["error", "cloud provider"]],
}

cases["the runtime classes are disabled"] := {"input": given.k3s({}, {"disable": ["runtimes"]}), "want": [["warning", "runtime classes"]]}

cases["another controller comes first"] := {
	"input": given.rke2({"ingress-controller": "ingress-nginx"}, {"ingress-controller": ["traefik", "ingress-nginx"]}),
	"want": [["warning", "class becomes traefik"]],
}

cases["mirrors lose their fallback"] := {
	"input": given.rke2({}, {"disable-default-registry-endpoint": true}),
	"want": [["warning", "mirror lacks"]],
}

cases["the snapshots move"] := {
	"input": given.listing(["etcd-snapshot-dir"], given.rke2({}, {"etcd-snapshot-dir": "/srv/etcd"})),
	"want": [["warning", "old folder"]],
}

cases["the release drops the folder"] := {"input": given.listing([], given.rke2({}, {"etcd-snapshot-dir": "/srv/etcd"})), "want": []}

cases["K3s loses kube-proxy"] := {"input": given.k3s({}, {"disable-kube-proxy": true}), "want": [["warning", "services stop working"]]}
