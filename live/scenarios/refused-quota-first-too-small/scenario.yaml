story: A project with two namespaces gets its first quota, with a default that fits only once.
findings:
  - rule: quota-refused
    severity: error
    address: rancher2_project.shop
    mentions: ["4 against 3"]
outcome:
  refused: when applied to all namespaces
