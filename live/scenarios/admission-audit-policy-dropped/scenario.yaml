story: A cluster's audit policy is deleted. The fix only prints the old values, so the finding stays.
findings:
  - rule: admission-weakened
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["audit"]
outcome:
  erased:
    rancher2_cluster_v2.this:
      - spec.rkeConfig.machineGlobalConfig.audit-policy-file
fix:
  rule: admission-weakened
  findings:
    - rule: admission-weakened
      severity: error
      address: rancher2_cluster_v2.this
      mentions: ["audit"]
  outcome:
    erased:
      rancher2_cluster_v2.this:
        - spec.rkeConfig.machineGlobalConfig.audit-policy-file
