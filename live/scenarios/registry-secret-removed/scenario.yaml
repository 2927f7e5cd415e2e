story: The secret that a cluster logs in to its registry with is removed.
findings:
  - rule: secret-in-use
    severity: error
    address: rancher2_secret_v2.login
    mentions: ["cluster ${name}", "registry login"]
    unseen: Rancher reads the secret when it configures a machine.
outcome:
  gone: [rancher2_secret_v2.login]
