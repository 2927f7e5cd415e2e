story: Each resource has a slip that the generator found, and no scenario had.
findings:
  - rule: value-refused
    severity: error
    address: rancher2_catalog_v2.ca
    mentions: ["base64"]
  - rule: value-refused
    severity: error
    address: rancher2_catalog_v2.login
    mentions: ["secret_namespace"]
  - rule: value-refused
    severity: error
    address: rancher2_catalog_v2.waits
    mentions: ["300"]
  - rule: role-refused
    severity: error
    address: rancher2_role_template.external
    mentions: ["external_rules"]
  - rule: value-refused
    severity: error
    address: rancher2_storage_class_v2.fast
    mentions: ["parameters"]
  - rule: value-refused
    severity: error
    address: rancher2_global_role_binding.dotted
    mentions: ["name"]
  - rule: value-refused
    severity: error
    address: rancher2_cluster_role_template_binding.bare
    mentions: ["user_principal_id"]
  - rule: role-refused
    severity: error
    address: rancher2_cluster_role_template_binding.outside
    mentions: ["login provider"]
  - rule: quota-refused
    severity: error
    address: rancher2_namespace.web
    mentions: ["2 cores"]
  - rule: reference-missing
    severity: error
    address: rancher2_machine_config_v2.nodes
    mentions: ["fleet-gone"]
outcome:
  refused: must not contain dots
needs: [charts]
