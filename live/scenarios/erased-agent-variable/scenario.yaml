story: A label is added to a cluster whose agents were given a proxy in Rancher.
findings:
  - rule: set-in-rancher-erased
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["HTTPS_PROXY"]
outcome:
  erased:
    rancher2_cluster_v2.this:
      - spec.agentEnvVars
