story: A label is added to a cluster; after the plan, a pool is scaled up in Rancher.
findings:
  - rule: stale-plan
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["work"]
outcome:
  pools:
    ${name}/work: {from: 9, to: 4}
