story: A pool of workers is halved, with no draining.
findings:
  - rule: machines-removed
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["work", "drain_before_delete"]
outcome:
  pools:
    ${name}/work: {from: 4, to: 2}
fix:
  rule: machines-removed
  findings:
    - rule: machines-removed
      severity: warning
      address: rancher2_cluster_v2.this
      mentions: ["work"]
  outcome:
    pools:
      ${name}/work: {from: 4, to: 2}
