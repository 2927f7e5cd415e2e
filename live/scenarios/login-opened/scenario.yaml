story: The access mode is deleted from a login provider.
alone: true
findings:
  - rule: auth-access-opened
    severity: error
    address: rancher2_auth_config_github.this
    mentions: ["unrestricted"]
outcome:
  set:
    rancher2_auth_config_github.this: {accessMode: unrestricted}
fix:
  rule: auth-access-opened
