story: A cluster role that a user holds becomes a project role.
findings:
  - rule: role-context-changed
    severity: warning
    address: rancher2_role_template.this
    mentions: ["${name}"]
outcome:
  set:
    rancher2_role_template.this: {context: project}
