story: A pool is appended that spells out the kind of a new machine config. The fix makes the config first.
findings:
  - rule: machine-config-unresolved
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["pool batch"]
outcome:
  refused: inconsistent final plan
fix:
  rule: machine-config-unresolved
  outcome:
    pools:
      ${name}/batch: {from: 0, to: 1}
