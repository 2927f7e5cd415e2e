story: A secret's password becomes empty, as when a variable is not set.
findings:
  - rule: credential-emptied
    severity: warning
    address: rancher2_secret_v2.db
    mentions: ["password"]
outcome:
  erased:
    rancher2_secret_v2.db:
      - data
