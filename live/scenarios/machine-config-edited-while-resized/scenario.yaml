story: A machine config is edited in the apply that grows one of its pools.
findings:
  - rule: machines-rebuilt
    severity: warning
    address: rancher2_machine_config_v2.nodes
    mentions: ["instance_type"]
outcome:
  pools:
    ${name}/control: {from: 3, to: 3, rebuilt: true}
    ${name}/work: {from: 4, to: 6, rebuilt: true}
