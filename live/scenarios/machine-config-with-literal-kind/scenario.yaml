story: One apply makes a machine config and appends a pool that spells out its kind.
findings:
  - rule: machine-config-unresolved
    severity: error
    address: rancher2_cluster_v2.this
outcome:
  refused: inconsistent final plan
  created: [rancher2_machine_config_v2.big]
