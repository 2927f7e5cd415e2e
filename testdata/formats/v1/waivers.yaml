waivers:
  - rule: admission-weakened
    stack: adm-level-lowered
    address: rancher2_cluster.this
    fingerprint: fp-280b3e664b2c6e4e
    reason: Planned work
  - rule: app-import-id
    stack: app-import-short-id-p1
    address: rancher2_app_v2.this
    fingerprint: fp-06e3e55def24e2c5
    reason: Planned work
  - rule: auth-provider-removed
    stack: auth-removed
    address: rancher2_auth_config_github.this
    fingerprint: fp-59c378ee6982fc41
    reason: Planned work
  - rule: cluster-destroyed
    stack: cluster-removed
    address: rancher2_cluster_v2.this
    fingerprint: fp-f6ffa37841a1f2d8
    reason: Planned work
  - rule: credential-in-use
    stack: credential-delete-used
    address: rancher2_cloud_credential.aws
    fingerprint: fp-5bdbd956b388f335
    reason: Planned work
  - rule: namespace-deleted
    stack: namespace-renamed
    address: rancher2_namespace.this
    fingerprint: fp-c0f4380b3fc2ac2e
    reason: Planned work
  - rule: project-deleted
    stack: project-delete-inhabited
    address: rancher2_project.this
    fingerprint: fp-1db3379a199e402d
    reason: Planned work
  - rule: revision-in-use
    stack: rev-drop-used
    address: rancher2_cluster_template.base
    fingerprint: fp-083bd25724bfc7bf
    reason: Planned work
  - rule: admission-weakened
    stack: v2-label-only-stale
    address: rancher2_cluster_v2.this
    fingerprint: fp-9e50e9b103434c28
    reason: Planned work
  - rule: cluster-destroyed
    stack: cluster-into-module
    address: rancher2_cluster_v2.this
    fingerprint: fp-4e56d7f946bf4d6e
    reason: Planned work
  - rule: machines-rebuilt
    stack: machine-config-edited
    address: rancher2_machine_config_v2.nodes
    fingerprint: fp-70ce3eea9aa3df9f
    reason: Planned work
  - rule: machines-removed
    stack: pool-removed
    address: rancher2_cluster_v2.this
    fingerprint: fp-f124b7eb530b4367
    reason: Planned work
