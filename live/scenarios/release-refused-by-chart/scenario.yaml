story: Three upgrades break a chart's own terms, which are its values schema, a required value and its Kubernetes version.
findings:
  - rule: release-refused
    severity: error
    address: rancher2_app_v2.shop["schema"]
    mentions: [replicas]
  - rule: release-refused
    severity: error
    address: rancher2_app_v2.shop["template"]
    mentions: [ingress.host]
  - rule: release-refused
    severity: error
    address: rancher2_app_v2.web
    mentions: ["1.99"]
outcome:
  releases:
    rancher2_app_v2.shop["schema"]:
      refused: don't meet the specifications of the schema
    rancher2_app_v2.shop["template"]:
      refused: an ingress needs ingress.host
    rancher2_app_v2.web:
      refused: chart requires kubeVersion
