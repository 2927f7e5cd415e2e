story: A label is declared on a namespace whose enforce label was set outside Terraform.
findings:
  - rule: namespace-pod-security-weakened
    severity: error
    address: rancher2_namespace.web
    mentions: ["restricted"]
outcome:
  erased:
    rancher2_namespace.web: [metadata.labels.pod-security.kubernetes.io/enforce]
fix:
  rule: namespace-pod-security-weakened
  outcome:
    set:
      rancher2_namespace.web: {metadata.labels.team: search}
