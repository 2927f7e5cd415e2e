story: Three upgrades change what cannot change, which is a claim's storage class, a selector and a stateful set's volumes.
findings:
  - rule: release-refused
    severity: error
    address: rancher2_app_v2.shop["class"]
    mentions: [class-uploads]
  - rule: release-refused
    severity: error
    address: rancher2_app_v2.shop["renamed"]
    mentions: [selector]
  - rule: release-refused
    severity: error
    address: rancher2_app_v2.shop["size"]
    mentions: [size-db]
outcome:
  releases:
    rancher2_app_v2.shop["class"]:
      refused: spec is immutable after creation
    rancher2_app_v2.shop["renamed"]:
      refused: field is immutable
    rancher2_app_v2.shop["size"]:
      refused: updates to statefulset spec for fields other than
