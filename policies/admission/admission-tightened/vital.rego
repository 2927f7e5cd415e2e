# Tells the workloads that a cluster cannot do without, by what they run and mount.
package cattleguard.rules["admission-tightened"].vital

# role is "" for any other workload. A static pod runs even when its mirror pod is refused.
role(workload) := "" if {
	workload.kind == "StaticPod"
} else := min(found) if {
	by_image := {_role_of_image(image) | some image in workload.images}
	by_path := {name | some name in object.filter(_host_paths, object.get(workload, "hostPaths", []))}
	found := by_image | by_path
	count(found) > 0
} else := ""

# Rancher's copies of an image have a prefix, as in mirrored-longhornio-longhorn-manager.
_role_of_image(image) := min({name |
	some name, patterns in _images
	regex.match($"^((hardened|mirrored)-(.+-)?)?({concat("|", patterns)})$", image)
})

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
