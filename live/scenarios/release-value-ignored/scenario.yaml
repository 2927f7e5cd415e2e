story: A new value is misspelt, so the chart never reads it.
findings:
  - rule: release-value-ignored
    severity: warning
    address: rancher2_app_v2.shop
    mentions: [replicas]
outcome:
  releases:
    rancher2_app_v2.shop: {}
