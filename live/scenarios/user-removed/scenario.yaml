story: A user is removed.
findings:
  - rule: resource-destroyed
    severity: error
    address: rancher2_user.this
    mentions: ["${name}"]
outcome:
  gone: [rancher2_user.this]
