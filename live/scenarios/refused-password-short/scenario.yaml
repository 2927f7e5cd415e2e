story: A user is made with a password of eight characters.
findings:
  - rule: password-refused
    severity: error
    address: rancher2_user.jo
    mentions: ["12 characters"]
outcome:
  refused: at least 12 characters
