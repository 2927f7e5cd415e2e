story: Three apps are new. One lacks a required value, one would take a service that exists, and one is sound.
findings:
  - rule: release-refused
    severity: error
    address: rancher2_app_v2.shop["template"]
    mentions: [ingress.host]
  - rule: release-refused
    severity: error
    address: rancher2_app_v2.shop["taken"]
    mentions: ["${name}/taken"]
outcome:
  releases:
    rancher2_app_v2.shop["template"]:
      refused: an ingress needs ingress.host
    rancher2_app_v2.shop["taken"]:
      refused: exists and cannot be imported
    rancher2_app_v2.shop["sound"]:
      objects:
        Deployment ${name}/sound: create
        Service ${name}/sound: create
