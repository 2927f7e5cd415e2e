story: A cluster goes from the restricted template to the privileged one.
findings:
  - rule: admission-weakened
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["restricted", "privileged"]
outcome:
  set:
    rancher2_cluster_v2.this: {spec.defaultPodSecurityAdmissionConfigurationTemplateName: rancher-privileged}
fix:
  rule: admission-weakened
