story: The second of two applies points one pool at the machine config that the first made.
findings:
  - rule: machines-rebuilt
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["work"]
outcome:
  pools:
    ${name}/work: {from: 4, to: 4, rebuilt: true}
