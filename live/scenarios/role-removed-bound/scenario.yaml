story: A role template is removed while a binding of another state grants it.
findings:
  - rule: role-in-use
    severity: error
    address: rancher2_role_template.this
    mentions: ["${name}"]
outcome:
  gone: [rancher2_role_template.this]
