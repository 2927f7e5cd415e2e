story: A binding is given a role by its display name. The old binding goes, and the new one is refused.
findings:
  - rule: reference-missing
    severity: error
    address: rancher2_project_role_template_binding.jo
    mentions: ["project-member", "already deleted"]
outcome:
  refused: not found
  gone: [rancher2_project_role_template_binding.jo]
