story: A project and its two namespaces are removed; one holds a volume claim.
watch:
  the claim: /k8s/clusters/${cluster}/api/v1/namespaces/${name}-web/persistentvolumeclaims/orders-db
findings:
  - rule: namespace-deleted
    severity: error
    address: rancher2_namespace.web
    mentions: ["orders-db"]
outcome:
  gone: [rancher2_project.this, rancher2_namespace.web, rancher2_namespace.jobs, the claim]
fix:
  rule: namespace-deleted
