story: A project has left the state, and the plan makes a second one of its name.
findings:
  - rule: name-taken
    severity: warning
    address: rancher2_project.this
    mentions: ["${name}"]
outcome:
  created: [rancher2_project.this]
fix:
  rule: name-taken
