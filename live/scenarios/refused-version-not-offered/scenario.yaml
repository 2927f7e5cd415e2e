story: A cluster is upgraded to a patch release that does not exist.
findings:
  - rule: version-not-offered
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["v1.32.9+rke2r1"]
    unseen: only a node would try to pull the image
outcome:
  set:
    rancher2_cluster_v2.this: {spec.kubernetesVersion: v1.32.99+rke2r1}
