story: A second pool of workers is set to zero machines.
findings:
  - rule: machines-removed
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["batch"]
outcome:
  pools:
    ${name}/batch: {from: 2, to: 0}
