story: An app's service account is bound to cluster-admin.
findings:
  - rule: release-grants-admin
    severity: warning
    address: rancher2_app_v2.shop
    mentions: [cluster-admin]
outcome:
  releases:
    rancher2_app_v2.shop:
      objects:
        ClusterRoleBinding ${name}-shop: create
  observed: ["true"]
