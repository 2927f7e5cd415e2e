story: A module with a cluster and its machine configs is given another label.
not_applied: Terraform deletes and creates one name at once, so the outcome is a race.
findings:
  - rule: cluster-destroyed
    severity: error
    address: module.prod.rancher2_cluster_v2.this
    mentions: ["module.production"]
fix:
  rule: cluster-destroyed
