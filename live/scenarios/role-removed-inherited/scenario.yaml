story: A role template is removed while one of another state inherits from it.
findings:
  - rule: role-in-use
    severity: error
    address: rancher2_role_template.this
    mentions: ["${name}-heir"]
outcome:
  refused: inherits from it
