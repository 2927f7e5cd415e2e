story: A label is added to a machine config that two pools use.
outcome:
  set:
    rancher2_machine_config_v2.nodes: {metadata.labels.env: prod}
