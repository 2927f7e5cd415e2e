story: A module with a cluster and its machine configs is taken out of the configuration.
findings:
  - rule: cluster-destroyed
    severity: error
    address: module.prod.rancher2_cluster_v2.this
    mentions: ["${name}"]
outcome:
  gone:
    - module.prod.rancher2_cluster_v2.this
    - module.prod.rancher2_machine_config_v2.big
    - module.prod.rancher2_machine_config_v2.nodes
  pools:
    ${name}/control: {from: 3, to: 0}
    ${name}/work: {from: 4, to: 0}
fix:
  rule: cluster-destroyed
