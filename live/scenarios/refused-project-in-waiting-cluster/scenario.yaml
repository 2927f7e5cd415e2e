story: A project is made in a cluster that has no nodes yet.
findings:
  - rule: reference-missing
    severity: error
    address: rancher2_project.shop
    mentions: ["not up"]
outcome:
  refused: is not active
