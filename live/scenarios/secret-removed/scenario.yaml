story: A secret is removed.
findings:
  - rule: resource-destroyed
    severity: error
    address: rancher2_secret_v2.db
    mentions: ["${name}"]
outcome:
  gone: [rancher2_secret_v2.db]
fix:
  rule: resource-destroyed
