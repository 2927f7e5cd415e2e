story: A pool was scaled up in Rancher, and then a label is added to the cluster.
findings:
  - rule: machines-removed
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["work"]
outcome:
  pools:
    ${name}/work: {from: 9, to: 4}
fix:
  rule: machines-removed
  outcome:
    set:
      rancher2_cluster_v2.this: {metadata.labels.env: prod}
