story: One instance of a module with a cluster is removed.
findings:
  - rule: cluster-destroyed
    severity: error
    address: module.site["eu"].rancher2_cluster_v2.this
    mentions: ["${name}-a"]
outcome:
  gone:
    - module.site["eu"].rancher2_cluster_v2.this
    - module.site["eu"].rancher2_machine_config_v2.big
    - module.site["eu"].rancher2_machine_config_v2.nodes
  pools:
    ${name}-a/control: {from: 3, to: 0}
    ${name}-a/work: {from: 4, to: 0}
fix:
  rule: cluster-destroyed
