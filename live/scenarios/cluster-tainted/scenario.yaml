story: A healthy cluster is left tainted.
findings:
  - rule: cluster-destroyed
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["tainted"]
outcome:
  gone: [rancher2_cluster_v2.this]
  created: [rancher2_cluster_v2.this]
fix:
  rule: cluster-destroyed
