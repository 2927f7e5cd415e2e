story: An immutable secret is rotated.
findings:
  - rule: field-immutable
    severity: error
    address: rancher2_secret_v2.db
    mentions: ["immutable secret"]
outcome:
  refused: field is immutable
fix:
  rule: field-immutable
  findings:
    - rule: resource-destroyed
      severity: warning
      address: rancher2_secret_v2.db
  outcome:
    gone: [rancher2_secret_v2.db]
