story: An app with a volume claim is removed.
not_applied: Rancher uninstalls from a pod, which cannot run without machines.
watch:
  the namespace: /k8s/clusters/${cluster}/api/v1/namespaces/${name}
  the claim: /k8s/clusters/${cluster}/api/v1/namespaces/${name}/persistentvolumeclaims/${name}-data
findings:
  - rule: app-uninstalled
    severity: error
    address: rancher2_app_v2.this
    mentions: ["${name}-data"]
fix:
  rule: app-uninstalled
