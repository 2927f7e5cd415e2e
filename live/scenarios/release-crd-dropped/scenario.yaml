story: The next version of an app's CRD chart, which the provider upgrades with it, lacks one CRD.
findings:
  - rule: release-loses-data
    severity: error
    address: rancher2_app_v2.backups
    mentions: ["schedules.${name}.example.test"]
outcome:
  releases:
    rancher2_app_v2.backups:
      objects:
        CustomResourceDefinition schedules.${name}.example.test: delete
