story: The GitHub login provider is given enabled = false, which the provider does not send.
alone: true
watch:
  the user: /k8s/clusters/local/apis/management.cattle.io/v3/users/${name}
findings:
  - rule: auth-provider-removed
    severity: warning
    address: rancher2_auth_config_github.this
    mentions: ["enabled"]
outcome:
  pending: [rancher2_auth_config_github.this]
