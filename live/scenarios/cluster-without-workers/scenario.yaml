story: A new cluster has one pool of servers, and no workers.
findings:
  - rule: cluster-role-missing
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["worker"]
    unseen: No cluster comes up without machines, whatever its roles.
outcome:
  created: [rancher2_cluster_v2.this]
  pools:
    ${name}/servers: {from: 0, to: 1}
fix:
  rule: cluster-role-missing
  outcome:
    created: [rancher2_cluster_v2.this]
    pools:
      ${name}/servers: {from: 0, to: 1}
