story: One secret's data lacks the base64 that its type takes, and another's has it once too often.
findings:
  - rule: value-refused
    severity: error
    address: rancher2_secret.plain
    mentions: ["token", "base64"]
  - rule: value-refused
    severity: error
    address: rancher2_secret_v2.login
    mentions: [".dockerconfigjson", "JSON"]
  - rule: project-secret-not-copied
    severity: warning
    address: rancher2_secret.plain
    unseen: The secret is refused.
outcome:
  refused: dockerconfigjson
