story: A machine config is edited; the cluster that uses it is in another state.
findings:
  - rule: machines-rebuilt
    severity: warning
    address: rancher2_machine_config_v2.nodes
    mentions: ["instance_type", "${name}"]
outcome:
  pools:
    ${name}/control: {from: 3, to: 3, rebuilt: true}
    ${name}/work: {from: 4, to: 4, rebuilt: true}
