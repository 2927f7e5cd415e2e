story: The first of two pools of workers is removed, so the other moves up the list.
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
