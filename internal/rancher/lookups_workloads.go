package rancher

// workloadLookups read what runs in a cluster.
var workloadLookups = []Lookup{
	inCluster("cronjobs", "batch.cronjobs", "/apis/batch/v1/cronjobs").later(),
	inCluster("deployments", "apps.deployments", "/apis/apps/v1/deployments"),
	inCluster("statefulsets", "apps.statefulsets", "/apis/apps/v1/statefulsets"),
	inCluster("daemonsets", "apps.daemonsets", "/apis/apps/v1/daemonsets"),
	inCluster("pods", "pods", "/api/v1/pods", "metadata.ownerReferences.kind"),
}
