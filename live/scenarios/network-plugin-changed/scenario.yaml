story: A cluster's network plugin is changed.
findings:
  - rule: setting-cannot-change
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["cilium"]
    unseen: There is no network to break.
outcome:
  set:
    rancher2_cluster_v2.this: {spec.rkeConfig.machineGlobalConfig.cni: cilium}
