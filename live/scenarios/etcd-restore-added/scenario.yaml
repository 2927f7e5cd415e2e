story: A restore block is added to a cluster.
findings:
  - rule: etcd-restore
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["nightly"]
    unseen: There is no etcd to restore.
outcome:
  set:
    rancher2_cluster_v2.this: {spec.rkeConfig.etcdSnapshotRestore.name: nightly}
