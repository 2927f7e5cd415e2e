story: EventRateLimit is enabled with no admission file to hold its limits.
findings:
  - rule: setting-stops-nodes
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["EventRateLimit"]
    unseen: There is no API server to stop.
