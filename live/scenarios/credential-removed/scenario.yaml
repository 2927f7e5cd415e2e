story: A cloud credential that a cluster of another state names is removed.
findings:
  - rule: credential-in-use
    severity: error
    address: rancher2_cloud_credential.aws
    mentions: ["${name}"]
outcome:
  refused: referenced by provisioning cluster
