story: A new cluster has a pool with a Windows machine config, and the pool keeps its default machine_os.
findings:
  - rule: windows-pool-unfit
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["pool windows", "machine_os"]
    unseen: The install script fails on a machine.
outcome:
  created: [rancher2_cluster_v2.this]
  pools:
    ${name}/servers: {from: 0, to: 1}
    ${name}/windows: {from: 0, to: 2}
