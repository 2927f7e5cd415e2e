story: Kubernetes goes up one minor version.
outcome:
  set:
    rancher2_cluster_v2.this: {spec.kubernetesVersion: v1.33.5+rke2r1}
