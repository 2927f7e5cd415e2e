story: One apply makes a role with the default context, and binds it in a project.
findings:
  - rule: role-refused
    severity: error
    address: rancher2_project_role_template_binding.jo
    mentions: ["context"]
outcome:
  refused: Cannot reference context
  created: [rancher2_role_template.ops]
