story: The chart repository that an app came from is removed.
needs: [charts]
watch:
  the namespace: /k8s/clusters/${cluster}/api/v1/namespaces/${name}
  the claim: /k8s/clusters/${cluster}/api/v1/namespaces/${name}/persistentvolumeclaims/${name}-data
findings:
  - rule: repository-in-use
    severity: warning
    address: rancher2_catalog_v2.this
    mentions: ["${name}/${name}"]
    unseen: The upgrade that would then fail runs in a pod.
outcome:
  gone: [rancher2_catalog_v2.this]
fix:
  rule: repository-in-use
