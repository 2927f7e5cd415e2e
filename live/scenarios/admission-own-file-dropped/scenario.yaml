story: The flag that names a cluster's own admission file is deleted.
findings:
  - rule: admission-weakened
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["/etc/admission.yaml"]
outcome:
  erased:
    rancher2_cluster_v2.this: [spec.rkeConfig.machineGlobalConfig.kube-apiserver-arg.admission-control-config-file=/etc/admission.yaml]
fix:
  rule: admission-weakened
