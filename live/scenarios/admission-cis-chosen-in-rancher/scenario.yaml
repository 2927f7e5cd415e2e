story: A label is added to a cluster whose CIS profile was chosen in Rancher.
findings:
  - rule: admission-weakened
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["cis"]
outcome:
  erased:
    rancher2_cluster_v2.this:
      - spec.rkeConfig.machineSelectorConfig
fix:
  rule: admission-weakened
  outcome:
    set:
      rancher2_cluster_v2.this: {metadata.labels.env: prod}
