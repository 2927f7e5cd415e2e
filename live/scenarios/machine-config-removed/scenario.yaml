story: A machine config that a cluster of another state uses is removed.
findings:
  - rule: machine-config-in-use
    severity: error
    address: rancher2_machine_config_v2.nodes
    mentions: ["work"]
outcome:
  gone: [rancher2_machine_config_v2.nodes]
  stalled: [rancher2_cluster_v2.this]
fix:
  rule: machine-config-in-use
