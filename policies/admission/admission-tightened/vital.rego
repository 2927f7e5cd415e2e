# Tells the workloads that a cluster cannot do without, by what they run and mount.
package cattleguard.rules["admission-tightened"].vital

# by_role divides the names of workloads that are judged alike. An ordinary workload has the role "".
by_role(judged) := {role: {name | some name, own in roles; own == role} | some role in distinct} if {
	roles := {name: _role(judged.kind, images, judged.host_paths) | some name, images in judged.images}
	distinct := {role | some role in roles}
}

# A static pod runs even when its mirror pod is refused.
_role(kind, images, paths) := min(found) if {
	kind != "StaticPod"
	by_image := {role |
		some role, pattern in _patterns
		some image in images
		regex.match(pattern, image)
	}
	by_path := {role | some role in object.filter(_host_paths, paths)}
	found := by_image | by_path
	count(found) > 0
} else := ""

# Rancher's copies of an image have a prefix, as in mirrored-longhornio-longhorn-manager.
_patterns := {role: $"^((hardened|mirrored)-(.+-)?)?({concat("|", names)})$" | some role, names in _images}

_images := {
	"Rancher's agents": ["rancher", "rancher-agent", "rancher-webhook", "fleet-agent", "system-agent", "system-upgrade-controller"],
	"the network plugin": [
		"calico(-node|-typha|-operator|-kube-controllers)?", "typha", "cilium(-envoy|-operator(-[a-z]+)?)?", "flannel", "kube-proxy",
		"kube-router", "multus-(cni|thick)", "weave-kube", "amazon-k8s-cni", "kube-ovn", "antrea-(agent|controller)-ubuntu",
	],
	"storage": [
		"(csi|external)-(attacher|provisioner|node-driver-registrar)", "longhorn-(manager|engine|instance-manager|share-manager)",
		"ceph(csi)?", "local-path-provisioner", "provisioner-localpv", "nfs-(subdir-external-)?provisioner",
	],
}

# A network plugin installs its program on each node, and a CSI driver registers with each kubelet.
_host_paths := {"/opt/cni/bin": "the network plugin", "/var/lib/kubelet/plugins_registry": "storage"}
