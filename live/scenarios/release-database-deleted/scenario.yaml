story: An app's own database, a stateful set, is switched off.
findings:
  - rule: release-loses-data
    severity: error
    address: rancher2_app_v2.shop
    mentions: [shop-db]
outcome:
  releases:
    rancher2_app_v2.shop:
      objects:
        StatefulSet ${name}/shop-db: delete
