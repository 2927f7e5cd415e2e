story: A cluster has left the state, and the plan makes it again.
findings:
  - rule: name-taken
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["${name}"]
outcome:
  refused: already exists
fix:
  rule: name-taken
