story: One apply makes a credential, gives it to a pool, and changes another of the pool's settings.
findings:
  - rule: machine-config-unresolved
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["rancher2_cloud_credential.own"]
outcome:
  refused: inconsistent final plan
