story: A new cluster has two etcd machines, and its workers' memory is given in GiB where vSphere counts MiB.
findings:
  - rule: etcd-count-even
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["2 etcd machines"]
    unseen: Quorum is lost only when a machine fails.
  - rule: machine-size-unfit
    severity: error
    address: rancher2_machine_config_v2.workers
    mentions: ["8 MiB"]
    unseen: No machine is started.
outcome:
  created: [rancher2_cluster_v2.this, rancher2_machine_config_v2.workers]
  pools:
    ${name}/servers: {from: 0, to: 2}
    ${name}/workers: {from: 0, to: 1}
