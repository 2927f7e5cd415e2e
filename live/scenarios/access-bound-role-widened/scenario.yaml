story: A role that a user holds is given every verb on every resource.
findings:
  - rule: access-widened
    severity: warning
    address: rancher2_role_template.this
    mentions: ["${name}"]
outcome:
  erased:
    rancher2_role_template.this: [rules.0.resources.pods, rules.0.verbs.get]
  set:
    rancher2_role_template.this: {rules.0.verbs.*: "*"}
