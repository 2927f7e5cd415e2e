story: A pool is added with no role.
findings:
  - rule: pool-stalls
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["extra"]
outcome:
  stalled: [rancher2_cluster_v2.this]
