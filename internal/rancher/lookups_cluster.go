package rancher

// clusterLookups read what a cluster has besides its workloads and apps.
var clusterLookups = []Lookup{
	inCluster("namespaces", "namespaces", "/api/v1/namespaces",
		"metadata.annotations.field\\.cattle\\.io/projectId", "metadata.annotations.field\\.cattle\\.io/creatorId",
		"metadata.labels.pod-security\\.kubernetes\\.io/enforce").
		with(editions{secondEdition: {"metadata.annotations.field\\.cattle\\.io/resourceQuota"}}),
	inCluster("claims", "persistentvolumeclaims", "/api/v1/persistentvolumeclaims",
		"spec.resources.requests.storage", "status.capacity.storage", "metadata.annotations.helm\\.sh/resource-policy").
		with(editions{secondEdition: {"spec.volumeName", "spec.storageClassName", "metadata.annotations.volume\\.kubernetes\\.io/storage-provisioner"}}),
	inCluster("volumes", "persistentvolumes", "/api/v1/persistentvolumes", "spec.persistentVolumeReclaimPolicy").later().
		with(editions{thirdEdition: {"spec.csi.driver", "spec.storageClassName", "spec.claimRef.name", "spec.claimRef.namespace",
			"metadata.annotations.pv\\.kubernetes\\.io/provisioned-by"}}),
	inCluster("storage_classes", "storage.k8s.io.storageclasses", "/apis/storage.k8s.io/v1/storageclasses",
		"provisioner", "reclaimPolicy", "allowVolumeExpansion", "metadata.annotations.storageclass\\.kubernetes\\.io/is-default-class").later(),
}
