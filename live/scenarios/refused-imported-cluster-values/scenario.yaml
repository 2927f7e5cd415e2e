story: Each imported cluster has a slip that the generator found.
findings:
  - rule: agent-value-refused
    severity: error
    address: rancher2_cluster.edge
    mentions: ["which is off"]
  - rule: agent-value-refused
    severity: error
    address: rancher2_cluster.affinity
    mentions: ["not JSON"]
  - rule: agent-value-refused
    severity: error
    address: rancher2_cluster.request
    mentions: ["2GB"]
  - rule: cluster-value-refused
    severity: error
    address: rancher2_cluster.endpoint
    mentions: ["being imported"]
outcome:
  refused: feature must be enabled
