story: A pool of workers is given another name.
findings:
  - rule: machines-removed
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["batch"]
outcome:
  erased:
    rancher2_cluster_v2.this: [spec.rkeConfig.machinePools.batch]
  pools:
    ${name}/batch: {from: 2, to: 0}
    ${name}/jobs: {from: 0, to: 2}
