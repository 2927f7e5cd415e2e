story: A built-in role is given other rules.
findings:
  - rule: edit-ignored
    severity: warning
    address: rancher2_role_template.storage
    mentions: ["Manage Storage"]
outcome:
  pending: [rancher2_role_template.storage]
