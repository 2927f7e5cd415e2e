version: 1
severities:
  machines-removed: error
  name-taken: off
waivers:
  - rule: cluster-destroyed
    stack: envs/old
    address: rancher2_cluster_v2.this
    fingerprint: fp-b7e96334232b8740
    reason: Replaced by a new cluster
    expires: 2999-12-31
