package rancher

// clusterLookups read what a cluster has besides its workloads and apps.
var clusterLookups = []Lookup{
	inCluster("namespaces", "namespaces", "/api/v1/namespaces",
		"metadata.annotations.field\\.cattle\\.io/projectId", "metadata.annotations.field\\.cattle\\.io/creatorId",
		"metadata.labels.pod-security\\.kubernetes\\.io/enforce").
		with(editions{secondEdition: {"metadata.annotations.field\\.cattle\\.io/resourceQuota"}}),
	inCluster("claims", "persistentvolumeclaims", "/api/v1/persistentvolumeclaims",
		"spec.resources.requests.storage", "status.capacity.storage", "metadata.annotations.helm\\.sh/resource-policy").
		with(editions{
			secondEdition: {"spec.volumeName", "spec.storageClassName", "metadata.annotations.volume\\.kubernetes\\.io/storage-provisioner"},
			fourthEdition: {"metadata.ownerReferences.kind"},
		}),
	inCluster("volumes", "persistentvolumes", "/api/v1/persistentvolumes", "spec.persistentVolumeReclaimPolicy").later().
		with(editions{
			thirdEdition: {"spec.csi.driver", "spec.storageClassName", "spec.claimRef.name", "spec.claimRef.namespace",
				"metadata.annotations.pv\\.kubernetes\\.io/provisioned-by"},
			fourthEdition: {"spec.nodeAffinity.required", "spec.local.(present)", "spec.hostPath.(present)", "spec.capacity.storage", "spec.csi.volumeHandle"},
		}),
	inCluster("storage_classes", "storage.k8s.io.storageclasses", "/apis/storage.k8s.io/v1/storageclasses",
		"provisioner", "reclaimPolicy", "allowVolumeExpansion", "metadata.annotations.storageclass\\.kubernetes\\.io/is-default-class").later(),
	// These are Kubernetes' own Node objects. Cluster API's annotations say which machine pool each is in.
	inCluster("cluster_nodes", "nodes", "/api/v1/nodes",
		"metadata.creationTimestamp", "metadata.labels", "metadata.annotations.cluster\\.x-k8s\\.io/owner-name",
		"metadata.annotations.cluster\\.x-k8s\\.io/machine", "spec.taints.key", "spec.taints.value", "spec.taints.effect",
		"status.allocatable", "status.addresses.address").later(),
	inCluster("disruption_budgets", "policy.poddisruptionbudgets", "/apis/policy/v1/poddisruptionbudgets",
		"spec.selector", "spec.minAvailable", "spec.maxUnavailable", "status.expectedPods").later(),
	inCluster("longhorn_replicas", "longhorn.io.replicas", "/apis/longhorn.io/v1beta2/replicas",
		"spec.volumeName", "spec.nodeID", "spec.healthyAt", "spec.failedAt").later().optional(),
}

func (l Lookup) optional() Lookup {
	l.Optional = true
	return l
}
