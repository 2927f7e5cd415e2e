story: The token that the provider signs in with is given another lifetime.
findings:
  - rule: own-token-revoked
    severity: error
    address: rancher2_token.ci
    mentions: ["ttl"]
outcome:
  refused: getting rancher server version
  gone: [rancher2_token.ci]
