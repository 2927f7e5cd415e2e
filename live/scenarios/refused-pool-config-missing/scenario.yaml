story: A pool is added that names its machine config by the prefix.
findings:
  - rule: pool-stalls
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["nc-${name}-"]
outcome:
  stalled: [rancher2_cluster_v2.this]
