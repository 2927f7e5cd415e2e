story: A project's quota is deleted.
findings:
  - rule: safeguard-removed
    severity: warning
    address: rancher2_project.this
    mentions: ["quota"]
outcome:
  erased:
    rancher2_project.this:
      - spec.namespaceDefaultResourceQuota
      - spec.resourceQuota
