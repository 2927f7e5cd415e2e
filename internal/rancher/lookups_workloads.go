package rancher

import "github.com/cattleguard/cattleguard/internal/workload"

var (
	pods         = inCluster("pods", "pods", "/api/v1/pods", "metadata.ownerReferences.kind")
	deployments  = inCluster("deployments", "apps.deployments", "/apis/apps/v1/deployments")
	statefulSets = inCluster("statefulsets", "apps.statefulsets", "/apis/apps/v1/statefulsets")
	daemonSets   = inCluster("daemonsets", "apps.daemonsets", "/apis/apps/v1/daemonsets")
	cronJobs     = inCluster("cronjobs", "batch.cronjobs", "/apis/batch/v1/cronjobs").later()
)

// workloadLookups read what runs in a cluster.
var workloadLookups = []Lookup{
	cronJobs, deployments, statefulSets, daemonSets, pods,
	summedUp("workloads", summary{
		parts: []part{{workload.Pod, pods}},
		start: func() (tally, any) {
			placements := workload.Placements{}
			return placements, placements
		},
	}, "kind", "namespace", "name", "nodes", "labelled.labels", "labelled.nodes", "requests", "claims", "emptyDir",
		"nodeSelector", "nodeAffinity", "tolerations"),
	summedUp("pod_security", summary{
		parts: []part{{workload.Pod, pods}, {"Deployment", deployments}, {"StatefulSet", statefulSets}, {"DaemonSet", daemonSets}, {"CronJob", cronJobs}},
		start: func() (tally, any) {
			verdicts := workload.NewVerdicts()
			return verdicts, verdicts.ByDigest
		},
	}, "violations", "runtimeClass", "kind", "idle", "hostPaths", "workloads"),
	inCluster("pod_security_labels", "namespaces", "/api/v1/namespaces",
		under("metadata.labels", "pod-security\\.kubernetes\\.io/enforce", "pod-security\\.kubernetes\\.io/enforce-version")...).later(),
}
