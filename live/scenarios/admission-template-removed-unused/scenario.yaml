story: A template that nothing names is removed.
outcome:
  gone: [rancher2_pod_security_admission_configuration_template.this]
