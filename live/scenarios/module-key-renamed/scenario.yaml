story: One instance of a module with a cluster is given another key.
not_applied: Terraform deletes and creates one name at once, so the outcome is a race.
findings:
  - rule: cluster-destroyed
    severity: error
    address: module.site["eu"].rancher2_cluster_v2.this
    mentions: ["europe"]
fix:
  rule: cluster-destroyed
