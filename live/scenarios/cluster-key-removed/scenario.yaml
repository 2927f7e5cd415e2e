story: A key is taken out of the for_each of a cluster.
findings:
  - rule: cluster-destroyed
    severity: error
    address: rancher2_cluster_v2.this["us"]
    mentions: ["${name}-us"]
outcome:
  gone: ['rancher2_cluster_v2.this["us"]']
fix:
  rule: cluster-destroyed
