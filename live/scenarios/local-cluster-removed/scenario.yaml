story: Rancher's own cluster was imported into the state, and its block is removed.
alone: true
findings:
  - rule: cluster-destroyed
    severity: error
    address: rancher2_cluster.local
    mentions: ["local"]
outcome:
  refused: local
