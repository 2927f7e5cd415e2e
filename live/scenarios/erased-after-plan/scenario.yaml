story: A label is added to a cluster; after the plan, a pool is tainted in Rancher.
findings:
  - rule: set-in-rancher-erased
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["taint dedicated"]
outcome:
  erased:
    rancher2_cluster_v2.this:
      - spec.rkeConfig.machinePools.work.taints
fix:
  rule: set-in-rancher-erased
  outcome:
    set:
      rancher2_cluster_v2.this: {metadata.labels.env: prod}
