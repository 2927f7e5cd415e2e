story: A label is added to a cluster whose authorized endpoint was switched on in Rancher.
findings:
  - rule: safeguard-removed
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["endpoint"]
outcome:
  erased:
    rancher2_cluster_v2.this:
      - spec.localClusterAuthEndpoint
fix:
  rule: safeguard-removed
  outcome:
    set:
      rancher2_cluster_v2.this: {metadata.labels.env: prod}
