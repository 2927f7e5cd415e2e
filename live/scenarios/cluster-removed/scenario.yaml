story: A cluster and its two machine configs are taken out of the configuration.
findings:
  - rule: cluster-destroyed
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["${name}"]
outcome:
  gone: [rancher2_cluster_v2.this, rancher2_machine_config_v2.big, rancher2_machine_config_v2.nodes]
  pools:
    ${name}/control: {from: 3, to: 0}
    ${name}/work: {from: 4, to: 0}
fix:
  rule: cluster-destroyed
