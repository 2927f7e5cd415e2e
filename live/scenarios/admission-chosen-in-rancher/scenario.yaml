story: A template was chosen in Rancher, and the configuration does not name it.
findings:
  - rule: admission-weakened
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["rancher-restricted"]
outcome:
  erased:
    rancher2_cluster_v2.this:
      - spec.defaultPodSecurityAdmissionConfigurationTemplateName
      - spec.rkeConfig.machineGlobalConfig.kube-apiserver-arg
      - spec.rkeConfig.machineSelectorFiles
fix:
  rule: admission-weakened
