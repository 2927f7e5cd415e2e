story: One edit moves a cluster's backups, stops checking a registry's certificate, and stops draining its workers.
findings:
  - rule: safeguard-removed
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["scratch"]
  - rule: safeguard-removed
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["draining"]
  - rule: security-lowered
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["registry.example.test"]
outcome:
  set:
    rancher2_cluster_v2.this:
      spec.rkeConfig.etcd.s3.bucket: scratch
      spec.rkeConfig.registries.configs.registry.example.test.insecureSkipVerify: "true"
  erased:
    rancher2_cluster_v2.this:
      - spec.rkeConfig.upgradeStrategy.workerDrainOptions.enabled
