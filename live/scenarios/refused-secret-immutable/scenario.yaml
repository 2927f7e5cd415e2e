story: An immutable secret is rotated.
findings:
  - rule: field-immutable
    severity: error
    address: rancher2_secret_v2.db
    mentions: ["immutable secret"]
outcome:
  refused: field is immutable
