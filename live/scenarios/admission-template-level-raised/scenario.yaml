story: A template that a cluster of another state names is made stricter.
outcome:
  set:
    rancher2_pod_security_admission_configuration_template.this: {configuration.defaults.enforce: restricted}
