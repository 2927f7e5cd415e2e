story: A template that a cluster of another state names is removed.
findings:
  - rule: admission-template-in-use
    severity: error
    address: rancher2_pod_security_admission_configuration_template.this
    mentions: ["${name}"]
outcome:
  refused: being used by
