story: The audit level of a cluster's template falls, and a namespace is exempted.
findings:
  - rule: admission-template-weakened
    severity: warning
    address: rancher2_pod_security_admission_configuration_template.this
    mentions: ["legacy"]
outcome:
  set:
    rancher2_pod_security_admission_configuration_template.this: {configuration.defaults.audit: privileged}
