story: A cluster is given another name.
findings:
  - rule: cluster-destroyed
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["${name}-eu"]
outcome:
  gone: [rancher2_cluster_v2.this]
  created: [rancher2_cluster_v2.this]
fix:
  rule: cluster-destroyed
