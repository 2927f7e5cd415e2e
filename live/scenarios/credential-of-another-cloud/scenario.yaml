story: A new cluster on vSphere is given the credential of its backups.
findings:
  - rule: credential-mismatch
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["vsphere", "is for s3"]
    unseen: The driver runs only when a machine is made.
outcome:
  created: [rancher2_cluster_v2.this]
  pools:
    ${name}/all: {from: 0, to: 1}
