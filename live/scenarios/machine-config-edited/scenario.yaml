story: The instance type of a machine config that two pools use is changed.
findings:
  - rule: machines-rebuilt
    severity: warning
    address: rancher2_machine_config_v2.nodes
    mentions: ["instance_type", "two applies"]
outcome:
  pools:
    ${name}/control: {from: 3, to: 3, rebuilt: true}
    ${name}/work: {from: 4, to: 4, rebuilt: true}
