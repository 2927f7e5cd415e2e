story: The root size is deleted from a machine config, and falls to the default of the provider.
findings:
  - rule: machines-rebuilt
    severity: warning
    address: rancher2_machine_config_v2.nodes
    mentions: ["root_size"]
outcome:
  pools:
    ${name}/control: {from: 3, to: 3, rebuilt: true}
    ${name}/work: {from: 4, to: 4, rebuilt: true}
