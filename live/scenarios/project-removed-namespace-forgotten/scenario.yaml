story: A project is removed; its namespace has left the state, and goes all the same.
watch:
  the claim: /k8s/clusters/${cluster}/api/v1/namespaces/${name}-web/persistentvolumeclaims/orders-db
findings:
  - rule: project-deleted
    severity: error
    address: rancher2_project.this
    mentions: ["${name}-web", "orders-db"]
outcome:
  gone: [rancher2_project.this, rancher2_namespace.web, the claim]
