story: A project and its namespace are both given a smaller quota in one apply.
findings:
  - rule: quota-refused
    severity: error
    address: rancher2_project.shop
    mentions: ["6 against 4"]
outcome:
  refused: is below the used limit
