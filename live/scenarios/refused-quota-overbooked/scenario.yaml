story: A second namespace asks for more than the project has left.
findings:
  - rule: quota-refused
    severity: error
    address: rancher2_namespace.api
    mentions: ["= 8500m"]
outcome:
  refused: exceeds projectLimit
