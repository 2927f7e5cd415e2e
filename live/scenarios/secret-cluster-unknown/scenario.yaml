story: A secret's cluster id comes to be unknown until apply, though it does not change.
findings:
  - rule: resource-destroyed
    severity: warning
    address: rancher2_secret_v2.db
    mentions: ["cluster_id"]
outcome:
  gone: [rancher2_secret_v2.db]
  created: [rancher2_secret_v2.db]
fix:
  rule: resource-destroyed
