story: A login provider that has a user is removed.
alone: true
watch:
  the user: /k8s/clusters/local/apis/management.cattle.io/v3/users/${name}
findings:
  - rule: auth-provider-removed
    severity: error
    address: rancher2_auth_config_github.this
    mentions: ["${name}"]
outcome:
  gone: [the user]
  erased:
    rancher2_auth_config_github.this: [accessMode, allowedPrincipalIds, clientId, clientSecret, enabled, hostname, tls]
fix:
  rule: auth-provider-removed
  findings:
    - rule: auth-provider-removed
      severity: warning
      address: rancher2_auth_config_github.this
  outcome:
    erased:
      rancher2_auth_config_github.this: [enabled]
