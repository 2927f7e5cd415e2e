story: A new cluster takes its cloud config from a secret that allows only another cluster.
findings:
  - rule: secret-missing
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["${name}-cloud", "v2prov-secret-authorized-for-cluster"]
    unseen: Rancher reads the secret when it configures a machine.
outcome:
  created: [rancher2_cluster_v2.this, rancher2_secret_v2.cloud]
