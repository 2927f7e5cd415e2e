story: A cluster's workers are to be upgraded "all" at once.
findings:
  - rule: cluster-value-refused
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["percentage"]
outcome:
  refused: workerConcurrency
