story: An existing cluster is to keep its data on another disk.
findings:
  - rule: data-directory-refused
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["k8s_distro"]
outcome:
  refused: data directory cannot be changed
