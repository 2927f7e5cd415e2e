story: A namespace that holds a volume claim is given another name.
watch:
  the claim: /k8s/clusters/${cluster}/api/v1/namespaces/${name}-web/persistentvolumeclaims/orders-db
findings:
  - rule: namespace-deleted
    severity: error
    address: rancher2_namespace.web
    mentions: ["orders-db"]
outcome:
  gone: [rancher2_namespace.web, the claim]
  created: [rancher2_namespace.web]
fix:
  rule: namespace-deleted
