story: A namespace is moved into a project that has a quota, and room.
findings:
  - rule: quota-refused
    severity: error
    address: rancher2_namespace.web
    mentions: ["moves no namespace"]
outcome:
  refused: can't move namespace
