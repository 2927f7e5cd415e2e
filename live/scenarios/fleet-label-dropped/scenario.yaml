story: A label is declared on a cluster, and the one that a GitRepo selects it by was set in Rancher.
watch:
  the GitRepo: /k8s/clusters/local/apis/fleet.cattle.io/v1alpha1/namespaces/fleet-default/gitrepos/${name}
findings:
  - rule: fleet-target-lost
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["GitRepo ${name}"]
    unseen: The label goes, but Fleet has deployed nothing to uninstall.
outcome:
  erased:
    rancher2_cluster_v2.this:
      - metadata.labels.ingress
fix:
  rule: fleet-target-lost
  outcome:
    set:
      rancher2_cluster_v2.this: {metadata.labels.team: shop}
