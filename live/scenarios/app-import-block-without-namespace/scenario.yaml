story: An import block names an app without its namespace.
watch:
  the namespace: /k8s/clusters/${cluster}/api/v1/namespaces/${name}
  the claim: /k8s/clusters/${cluster}/api/v1/namespaces/${name}/persistentvolumeclaims/${name}-data
findings:
  - rule: app-import-id
    severity: error
    address: rancher2_app_v2.this
    mentions: ["${name}/${name}"]
outcome:
  refused: uninstall
fix:
  rule: app-import-id
