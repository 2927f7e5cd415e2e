story: One apply makes a machine config and appends a pool that refers to its kind and its name.
outcome:
  created: [rancher2_machine_config_v2.big]
  pools:
    ${name}/batch: {from: 0, to: 2}
