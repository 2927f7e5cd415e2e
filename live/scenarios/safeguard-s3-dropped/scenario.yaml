story: An etcd block is declared on a cluster whose S3 backups were set up in Rancher.
findings:
  - rule: safeguard-removed
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["backups"]
outcome:
  erased:
    rancher2_cluster_v2.this:
      - spec.rkeConfig.etcd.s3
fix:
  rule: safeguard-removed
  outcome:
    set:
      rancher2_cluster_v2.this: {spec.rkeConfig.etcd.snapshotRetention: "10"}
