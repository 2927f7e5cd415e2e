story: A label is added to a cluster; after the plan, a template is chosen in Rancher.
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
