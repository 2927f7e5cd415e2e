story: One apply makes a machine config and a cluster that refers to its kind and its name.
outcome:
  created: [rancher2_cluster_v2.this, rancher2_machine_config_v2.nodes]
  pools:
    ${name}/control: {from: 0, to: 3}
    ${name}/work: {from: 0, to: 4}
