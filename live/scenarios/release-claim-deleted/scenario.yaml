story: An app's persistence is switched off.
findings:
  - rule: release-loses-data
    severity: error
    address: rancher2_app_v2.shop
    mentions: [shop-uploads, 20Gi]
outcome:
  releases:
    rancher2_app_v2.shop:
      objects:
        PersistentVolumeClaim ${name}/shop-uploads: delete
