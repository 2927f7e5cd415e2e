story: A pool gets a taint, a machine label and a drain timeout, none of which rebuilds it.
findings:
  - rule: edit-ignored
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["pool work", "taints"]
    unseen: No machine is rebuilt, but there is no node to lack the taint.
outcome:
  set:
    rancher2_cluster_v2.this: {spec.rkeConfig.machinePools.work.taints.0.key: batch}
