package rancher

// appLookups read a cluster's Helm releases and chart repositories.
var appLookups = []Lookup{
	inCluster("apps", "catalog.cattle.io.apps", "/apis/catalog.cattle.io/v1/apps",
		"spec.resources.kind", "spec.resources.name", "spec.resources.namespace", "spec.chart.metadata.name",
		"spec.chart.metadata.annotations.catalog\\.cattle\\.io/auto-install",
		"spec.chart.metadata.annotations.catalog\\.cattle\\.io/ui-source-repo",
		"metadata.labels.catalog\\.cattle\\.io/cluster-repo-name").
		with(editions{fourthEdition: {
			"spec.resources.apiVersion", "spec.version", "spec.info.status", "spec.chart.metadata.version", "spec.chart.metadata.kubeVersion",
			"spec.chart.metadata.annotations.catalog\\.cattle\\.io/kube-version",
		}}),
	inCluster(repositories, "catalog.cattle.io.clusterrepos", "/apis/catalog.cattle.io/v1/clusterrepos").
		with(editions{secondEdition: {"status.indexConfigMapName", "status.conditions.type", "status.conditions.status"}}),
	// Installing ignores the filter that hides charts meant for other versions of Rancher.
	{
		Name: "charts", Scope: PerRepository, Path: "/v1/catalog.cattle.io.clusterrepos/{}?link=index&skipFilter=true",
		Later: true, Fields: []string{"versions"}, Since: editions{fourthEdition: {"digests"}},
	},
}
