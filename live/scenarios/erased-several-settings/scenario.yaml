story: A taint, a mirror, a label and a setting were added in Rancher, and then a label is declared.
findings:
  - rule: set-in-rancher-erased
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["taint dedicated", "images.example.test", "label team", "kubelet-arg"]
outcome:
  erased:
    rancher2_cluster_v2.this:
      - metadata.labels.team
      - spec.rkeConfig.machineGlobalConfig.kubelet-arg
      - spec.rkeConfig.machinePools.work.taints
      - spec.rkeConfig.registries
fix:
  rule: set-in-rancher-erased
  outcome:
    set:
      rancher2_cluster_v2.this: {metadata.labels.env: prod}
