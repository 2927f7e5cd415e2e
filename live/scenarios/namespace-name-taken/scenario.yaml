story: A namespace has left the state, and the plan makes it again.
findings:
  - rule: name-taken
    severity: error
    address: rancher2_namespace.web
    mentions: ["${name}-web"]
outcome:
  refused: already exists
fix:
  rule: name-taken
