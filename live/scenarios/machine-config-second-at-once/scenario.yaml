story: One apply makes a machine config and points an existing pool at it.
findings:
  - rule: machine-config-unresolved
    severity: error
    address: rancher2_cluster_v2.this
outcome:
  refused: inconsistent final plan
  created: [rancher2_machine_config_v2.big]
