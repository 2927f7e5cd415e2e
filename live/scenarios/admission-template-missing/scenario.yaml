story: A cluster names a template that does not exist.
findings:
  - rule: admission-template-refused
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["rancher-restrictd"]
outcome:
  refused: rancher-restrictd
