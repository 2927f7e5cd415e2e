story: One apply makes a credential and has a cluster back up to S3 with it.
findings:
  - rule: machine-config-unresolved
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["rancher2_cloud_credential.backups"]
outcome:
  refused: inconsistent final plan
