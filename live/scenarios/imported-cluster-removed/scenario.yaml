story: An imported cluster is taken out of the configuration.
findings:
  - rule: cluster-destroyed
    severity: warning
    address: rancher2_cluster.this
    mentions: ["${name}"]
    unseen: No agent ever connects, so there is nothing to detach.
outcome:
  gone: [rancher2_cluster.this]
