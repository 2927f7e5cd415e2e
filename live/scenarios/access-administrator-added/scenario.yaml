story: A user is made an administrator.
findings:
  - rule: access-widened
    severity: warning
    address: rancher2_global_role_binding.admin
    mentions: ["${name}"]
outcome:
  created: [rancher2_global_role_binding.admin]
