story: A user who owns a cluster is disabled.
findings:
  - rule: owner-disabled
    severity: warning
    address: rancher2_user.this
    mentions: ["${name}"]
outcome:
  erased:
    rancher2_user.this:
      - enabled
