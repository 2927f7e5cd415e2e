story: A cluster and its machine configs move into a new module, with no moved block.
not_applied: Terraform deletes and creates one name at once, so the outcome is a race.
findings:
  - rule: cluster-destroyed
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["module.prod"]
fix:
  rule: cluster-destroyed
