story: Kubernetes goes back a minor version.
findings:
  - rule: kubernetes-version
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["v1.31.6"]
    unseen: There is no control plane to fail.
outcome:
  set:
    rancher2_cluster_v2.this: {spec.kubernetesVersion: v1.31.6+rke2r1}
