story: The enforce line is deleted from a template that a cluster of another state names.
findings:
  - rule: admission-template-weakened
    severity: error
    address: rancher2_pod_security_admission_configuration_template.this
    mentions: ["restricted", "privileged"]
outcome:
  set:
    rancher2_pod_security_admission_configuration_template.this: {configuration.defaults.enforce: privileged}
fix:
  rule: admission-template-weakened
