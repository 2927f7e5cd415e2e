story: A user's membership of a project is removed.
findings:
  - rule: resource-destroyed
    severity: warning
    address: rancher2_project_role_template_binding.this
outcome:
  gone: [rancher2_project_role_template_binding.this]
