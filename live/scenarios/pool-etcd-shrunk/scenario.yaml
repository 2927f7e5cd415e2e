story: The pool that holds etcd goes from three machines to one.
findings:
  - rule: cluster-role-lost
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["control"]
    unseen: The machine deployment shrinks, but there is no etcd to lose its quorum.
outcome:
  pools:
    ${name}/control: {from: 3, to: 1}
